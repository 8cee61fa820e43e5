"""Queued launches and faults, in a program with a session of its own."""

import re


def test_a_program_and_its_queue(cc):
    program = cc.build(cc.programs / "streams.asc")

    def lines(printed):
        return re.findall(r"kernel \d|host|code \d+", printed)

    summary = cc.summary(program, "exit")
    assert lines(summary["stdout"]) == ["kernel 1", "host", "kernel 2", "kernel 3"]
    last = summary["launches"][2]
    assert abs(summary["elapsed_us"] - last["begin_us"] - last["duration_us"]) < 1e-9

    assert lines(cc.run(program, "fork").stdout) == ["kernel 1", "host"]

    assert int(cc.run(program, "refused", status=3).stdout.split()[-1]) < 50000

    survived = cc.run(program, "survive", status=3)
    assert lines(survived.stdout) == ["kernel 1", "code 507015"]
    assert survived.stderr.count("error: ") == 1
    assert "size < 100" in cc.run(program, "abort", status=3).stderr
