#!/usr/bin/env bash
# Gradescope runs this once, as root, to make the image that grades each submission.
set -euo pipefail
umask 022
source_folder=${AUTOGRADER_DIR:-/autograder}/source
kit=$source_folder/kit
cd "$source_folder"
mapfile -t options <options

# A submission runs as a user with no rights. It may read the given code and the tests.
chmod a+x "$source_folder/.." "$source_folder"
chmod -R u=rwX,go=rX "$kit"
chmod 700 "$kit/solutions" "$kit/mutants"
[ ! -d private ] || chmod 700 private
find "$kit/exercises" -mindepth 1 -maxdepth 1 ! -name given -exec chmod 700 {} +

# The launcher installs the packages and builds the program. Then it builds what all students share.
# One compiler at a time fits the container's memory.
SCOPELINGS_JOBS=1 sh "$kit/scopelings" autograde "${options[@]}"

# What was built from private tests has a name that cannot be guessed, so it must not be listed.
find "$kit/build/cache" -type d -exec chmod go-r {} +
