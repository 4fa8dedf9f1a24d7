#!/usr/bin/env bash
# Unpacks Debian 13's Wine 10 and Mesa into a folder of the user's cache, and prints the folder's path. Debian 12's own
# Wine cannot run Direct3D 12. It installs nothing into the system and needs no root. A second call returns at once.
set -euo pipefail
here=$(dirname "${BASH_SOURCE[0]}")
# shellcheck source=cmake/MinGW/PrivateApt.sh
source "$here/PrivateApt.sh"

packages=(wine64 mesa-vulkan-drivers libvulkan1 libxcomposite1 libxcursor1 libxfixes3 libxi6 libxinerama1 libxrandr2
    libxrender1 libxxf86vm1)

need_tools apt-get dpkg-deb flock patchelf xauth xvfb-run
[[ $(dpkg --print-architecture) == amd64 ]] || die "Wine is set up only on amd64"
claim_folder wine "$0"

say "downloading Wine into $dir"
start_private_apt deb trixie
private_apt install -y --download-only --no-install-recommends "${packages[@]}"

root=$dir/root
lib=$root/usr/lib/x86_64-linux-gnu
for deb in "$apt"/cache/archives/*.deb; do
    dpkg-deb -x "$deb" "$root"
    basename "$deb" .deb
done >"$dir/packages.txt"
rm -rf "$apt" "$root"/usr/share/{doc,locale,man}

# Wine starts itself again for each process, so the newer C library's loader goes into the files.
for program in wine64 wineserver64; do
    patchelf --set-interpreter "$lib/ld-linux-x86-64.so.2" "$root/usr/lib/wine/$program"
done
ln -sf wineserver64 "$root/usr/lib/wine/wineserver" # the packaged script names system paths
ln -s . "$root/usr/share/wine/wine"                 # the server looks for wine/wine/nls
# What libwine's install script does: add zlib, marked as one of Wine's own DLLs.
cp "$root/usr/x86_64-w64-mingw32/lib/zlib1.dll" "$lib/wine/x86_64-windows/zlib1.dll"
{ printf 'Wine builtin DLL'; head -c 16 /dev/zero; } |
    dd of="$lib/wine/x86_64-windows/zlib1.dll" bs=1 seek=64 conv=notrunc status=none

DISPLAY='' "$here/wine-run" "$dir" cmd /c ver >/dev/null 9>&- || die "Wine does not start: see $dir/boot.log"
finish_folder
