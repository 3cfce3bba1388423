# shellcheck shell=bash

# bare_debian PACKAGE,...: makes Debian 12 in the folder 'system', with those packages. It needs to be root, and the network.
bare_debian() {
    debootstrap --variant=minbase --include="$1" bookworm system ${MIRROR:-} >/dev/null
    cp /etc/hosts /etc/resolv.conf system/etc
    cp -r /etc/apt/apt.conf.d system/etc/apt
}

# inside COMMAND: runs it there, in /glslcc. The mounts are the command's own, and go when it ends.
inside() {
    # shellcheck disable=SC2016
    unshare --mount sh -c 'mount -t proc proc system/proc && mount --rbind /dev system/dev && exec "$@"' - \
        chroot system env PATH=/usr/sbin:/usr/bin HOME=/root sh -c "cd /glslcc && $1"
}
