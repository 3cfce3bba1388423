# shellcheck shell=bash

# Makes Debian 12 in the folder 'system', with gcc and make. It needs to be root, and the network. The build folder keeps a copy.
bare_debian() {
    local kept=${build:?}/bare-debian.tar
    if [ -e "$kept" ]; then
        tar -xf "$kept" --numeric-owner
    else
        debootstrap --variant=minbase --include=gcc,libc6-dev,make bookworm system ${MIRROR:-} >/dev/null
        tar -cf "$kept.$$" --numeric-owner --exclude='*.deb' system
        mv "$kept.$$" "$kept"
    fi
    mkdir system/glslcc
    cp /etc/hosts /etc/resolv.conf system/etc
    cp -r /etc/apt/apt.conf.d system/etc/apt
}

# inside COMMAND: runs it there, in /glslcc. The mounts are the command's own, and go when it ends.
inside() {
    # shellcheck disable=SC2016
    unshare --mount sh -c 'mount -t proc proc system/proc && mount --rbind /dev system/dev && exec "$@"' - \
        chroot system env PATH=/usr/sbin:/usr/bin HOME=/root sh -c "cd /glslcc && $1"
}
