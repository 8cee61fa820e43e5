# Source this in bash or zsh, and aicsim stands in for the vendor's toolkit in that shell.
# shellcheck shell=bash

# Puts a folder first in a search path, once. With a third argument, last.
aicsim_search() {
  local rest
  eval "rest=:\${$1-}:"
  rest=${rest//":$2:"/:}
  rest=${rest#:}
  rest=${rest%:}
  if [ $# = 3 ]; then export "$1=${rest:+$rest:}$2"; else export "$1=$2${rest:+:$rest}"; fi
}

ASCEND_HOME_PATH=$(dirname "$(readlink -f "${BASH_SOURCE[0]:-$0}")")
export ASCEND_HOME_PATH
export ASCEND_HOME_DIR="$ASCEND_HOME_PATH"
export ASCEND_INSTALL_PATH="$ASCEND_HOME_PATH"
export ASCEND_TOOLKIT_HOME="$ASCEND_HOME_PATH"
aicsim_prefix=${ASCEND_HOME_PATH%/lib/aicsim/toolkit}

aicsim_search PATH "$ASCEND_HOME_PATH/bin"
aicsim_search CMAKE_PREFIX_PATH "$aicsim_prefix"
aicsim_search CMAKE_PREFIX_PATH "$ASCEND_HOME_PATH/tools/tikicpulib/lib/cmake"
# Projects name these folders in many ways, by the toolkit's release.
aicsim_search CPLUS_INCLUDE_PATH "$ASCEND_HOME_PATH/include"
aicsim_search LIBRARY_PATH "$ASCEND_HOME_PATH/lib64"
# The prefix may be /usr, which must not overtake the user's own folders.
case :$PATH: in *":$aicsim_prefix/bin:"*) ;; *) aicsim_search PATH "$aicsim_prefix/bin" last ;; esac
aicsim_search LD_LIBRARY_PATH "$aicsim_prefix/lib" last

unset aicsim_prefix
unset -f aicsim_search
