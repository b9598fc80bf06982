#!/bin/sh
# Installs Chromium and a Chinese font, where they are missing. $1 is the virtual environment's bin folder.
set -eu

apt_install() {
    sudo=$([ "$(id -u)" = 0 ] || echo sudo)
    $sudo apt-get update -qq
    $sudo apt-get install -y -qq "$@"
}

if [ -z "${CHROMIUM:-}" ] && ! command -v chromium >/dev/null; then
    if grep -qs '^ID=debian' /etc/os-release; then
        apt_install chromium
    elif command -v apt-get >/dev/null; then
        "$1/playwright" install --with-deps chromium # Ubuntu's own is a snap, which Playwright cannot drive
    else
        "$1/playwright" install chromium
    fi
fi

if command -v apt-get >/dev/null && ! fc-list 2>/dev/null | grep -q 'Noto Sans CJK'; then
    apt_install fontconfig fonts-noto-cjk
fi
