"""No option is dropped silently: the library reads each field of each vendor struct, to use or to
refuse it, or no_effect.txt says why it need not. Reads are found in clang's syntax trees."""

import re
import subprocess
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[3]
API = ROOT / "kernels/api"
INCLUDES = [f"-I{ROOT / folder}" for folder in ("", "kernels/api/include", "sim/include")]
LINE = re.compile(r"([ |`]*-)?(\w+)(.*)")
MEMBER = re.compile(r" (?:\.|->)(\w*)(?: 0x\w+.*)?$")
RECORD = re.compile(r" (struct|class|union) (?:(\w+) )?definition")
ANY_STRUCT = "*"


@dataclass
class Node:
    kind: str
    text: str
    file: str
    children: list["Node"] = field(default_factory=list)


def clang(*options, code=None):
    done = subprocess.run(
        ["clang++-19", "-std=c++20", "-w", *INCLUDES, *map(str, options)],
        input=code,
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr
    return done.stdout


def tree(precompiled, code):
    """Of all that `code` adds to the precompiled header."""
    dump = ["-fsyntax-only", "-Xclang", "-ast-dump", "-include-pch", precompiled, "-xc++", "-"]
    root = Node("", "", "")
    open_nodes = [(-1, root)]
    file = ""
    for line in clang(*dump, code=code).splitlines():
        if not (match := LINE.match(line)):
            continue
        # A file is named only where it changes.
        named = re.findall(r"(/[^ <>:']+|<stdin>):\d+:\d+", line) if ":" in line else []
        depth = len(match[1] or "")
        node = Node(match[2], match[3], named[0] if named else file)
        file = named[-1] if named else file
        while open_nodes[-1][0] >= depth:
            open_nodes.pop()
        open_nodes[-1][1].children.append(node)
        open_nodes.append((depth, node))
    return root


def vendor_fields(node, struct="") -> Iterator[str]:
    """Those of the structs outside the namespace aicsim, as Struct.field."""
    if node.kind == "NamespaceDecl" and re.search(r" aicsim\b(?!/)", node.text):
        return
    if node.kind == "CXXRecordDecl" and (record := RECORD.search(node.text)):
        if record[1] == "class" or not node.file.startswith((str(API), "<stdin>")):
            return
        struct = record[2] or struct
    elif node.kind == "FieldDecl" and (name := re.search(r" (\w+) '", node.text)):
        if name[1] not in ("implicit", "referenced"):
            yield f"{struct}.{name[1]}"
    elif node.kind.endswith(("SpecializationDecl", "FunctionDecl", "MethodDecl")):
        return
    for child in node.children:
        yield from vendor_fields(child, struct)


def owner(member):
    """The name of the struct whose member this is, without namespaces and template arguments."""
    if not member.children:
        return ANY_STRUCT
    base = member.children[0]
    types = re.search(r"'([^']*)'(?::'([^']*)')?", base.text)
    spelling = (types[2] or types[1]) if types else ""
    if "(anonymous union" in spelling:
        return owner(base)
    while re.search(r"<[^<>]*>", spelling):
        spelling = re.sub(r"<[^<>]*>", "", spelling)
    return (re.findall(r"\w+", spelling) or [ANY_STRUCT])[-1]


def reads(node, structs) -> Iterator[str]:
    """Members that are read, other than by the copies and getters that any struct may have."""
    if node.kind.endswith("Decl") and re.search(r" implicit | default| get_\w+ '", node.text):
        return
    children = node.children
    if node.kind == "BinaryOperator" and node.text.endswith("'='"):
        children = children[1:]
    elif node.kind.endswith("MemberExpr") and (member := MEMBER.search(node.text)):
        struct = owner(node)
        # In a template that nothing here instantiates, the type may be open.
        is_open = node.kind == "CXXDependentScopeMemberExpr" and struct not in structs
        yield f"{ANY_STRUCT if is_open else struct}.{member[1].removeprefix('get_')}"
    for child in children:
        yield from reads(child, structs)


def unread_fields(declarations, trees):
    fields = set(vendor_fields(declarations))
    structs = {name.partition(".")[0] for name in fields}
    read = {name for each in trees for name in reads(each, structs)}
    return fields, {
        name for name in fields if not read & {name, f"{ANY_STRUCT}.{name.partition('.')[2]}"}
    }


def precompile(path, code):
    path.write_text(code)
    clang("-xc++-header", path, "-o", path.with_suffix(".pch"))
    return path.with_suffix(".pch")


@pytest.fixture(scope="module")
def standard_library(tmp_path_factory):
    texts = [path.read_text() for path in API.rglob("*.*")]
    lines = {line for text in texts for line in re.findall(r"^#include <.*>", text, flags=re.M)}
    return precompile(tmp_path_factory.mktemp("fields") / "standard.h", "\n".join(sorted(lines)))


def listed_fields():
    """A paragraph is a reason, after `#`, and the fields that it holds for."""
    for paragraph in Path(__file__).with_name("no_effect.txt").read_text().split("\n\n"):
        assert paragraph.startswith("# "), f"no reason is given for {paragraph}"
        yield from re.sub(r"#.*", "", paragraph).split()


def test_each_field_is_read_or_listed(standard_library, tmp_path):
    # The two architectures' C APIs cannot share a source, and that of 3510 adds no vendor struct.
    paths = [path for path in sorted(API.rglob("*.h")) if path.parent != API / "c_api/3510"]
    headers = "#define AICSIM_C_API_2201\n" + "".join(f'#include "{path}"\n' for path in paths)
    declarations = tree(standard_library, headers)
    precompiled = precompile(tmp_path / "api.h", headers)

    def trees():
        yield declarations
        for path in sorted(API.rglob("*.cpp")):
            yield tree(precompiled, path.read_text())

    fields, unread = unread_fields(declarations, trees())
    assert {"DataCopyParams.srcGap", "SoftmaxConfig.mode", "MatmulConfig.doNorm"} <= fields
    listed = set(listed_fields())
    assert not unread - listed, f"use, refuse or list: {' '.join(sorted(unread - listed))}"
    assert not listed - unread, f"read, or gone: {' '.join(sorted(listed - unread))}"


def test_an_ignored_field_is_noticed(standard_library):
    code = """
    namespace AscendC {
    struct Other { int shared; };
    struct Params {
      Params(int value) : constructed(value) {}
      int used, constructed, assigned, shared;
      union { int alias; };
    };
    template <class T> struct Typed { T value, ignored; };
    template <class T> T Call(const Typed<T>& typed) { return typed.value; }
    }
    int Call(AscendC::Params params, AscendC::Other other) {
      AscendC::Params copy = params;
      copy.assigned = 1;
      return params.used + params.alias + other.shared;
    }
    """
    declarations = tree(standard_library, code)
    assert unread_fields(declarations, [declarations])[1] == {
        "Params.constructed",
        "Params.assigned",
        "Params.shared",
        "Typed.ignored",
    }
