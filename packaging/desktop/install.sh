#!/bin/sh
# Puts the bundle, where it lies now, into this user's application menu and the command `studio` into ~/.local/bin.
set -eu
bundle=$(cd "$(dirname "$0")" && pwd)
data=${XDG_DATA_HOME:-$HOME/.local/share}

case $bundle in
*[\"\`\$\\%]*) echo "Move the bundle to a folder whose name has none of \" \` \$ \\ %" >&2 && exit 2 ;;
esac
mkdir -p "$data/applications" "$data/icons/hicolor/512x512/apps" "$HOME/.local/bin"
cp "$bundle/wrapper-studio.png" "$data/icons/hicolor/512x512/apps/"
{
    grep -v '^Exec=' "$bundle/wrapper-studio.desktop"
    printf 'Exec="%s/studio" open %%f\n' "$bundle"
} >"$data/applications/wrapper-studio.desktop"
if [ -e "$HOME/.local/bin/studio" ]; then
    echo "$HOME/.local/bin/studio exists already, and was left as it is."
else
    ln -sf "$bundle/studio" "$HOME/.local/bin/studio"
fi
echo "Wrapper Studio is in the application menu."
