#!/usr/bin/env bash
# Runs the Catch2 tests, and the fuzzers on their seeds, under ASan and UBSan. Arguments go to ctest.
set -euo pipefail
# shellcheck source=.setup/setup.sh
source "$(dirname "$0")/../.setup/setup.sh"

install_packages build test sanitize
cmake --preset sanitize --log-level=WARNING
cmake --build --preset sanitize --parallel "$(nproc)"
ctest --preset sanitize --parallel "$(nproc)" --no-tests=error "$@"
