#!/usr/bin/env bash
# Writes the manual page from the command's own help:  manual.sh PATE > pate.1
set -euo pipefail
pate=$1

describe() {
  local help child
  help=$("$pate" "$@" --help)
  ((!$#)) || echo ".SS pate $*"
  printf '.nf\n%s\n.fi\n' "$(sed -e 's/\\/\\e/g' -e 's/-/\\-/g' -e "s/'/\\\\(aq/g" -e 's/^\./\\\&./' -e 's/ *$//' <<<"$help")"
  for child in $(awk 'listed && /^  [a-z]/ { print $1 } /^[^ ]/ { listed = tolower($0) ~ /^subcommands/ }' <<<"$help"); do
    describe "$@" "$child"
  done
}

cat <<END
.\\" -*- coding: UTF-8 -*-
.TH PATE 1 "" "$("$pate" --version)" "User Commands"
.SH NAME
pate \\- publish labels, models and statistics with differential privacy
.SH DESCRIPTION
A run writes what may be published to DIR/release, and a report for the data's holder to DIR/private.
Results go to standard output; progress and warnings go to standard error.
.SH COMMANDS
$(describe)
.SH EXIT STATUS
0 done, 2 bad arguments or input, 3 budget exhausted, 1 anything else.
.SH SEE ALSO
The guides in share/doc/pate, beside the folder that holds this command.
END
