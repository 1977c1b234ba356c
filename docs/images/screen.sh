# shellcheck shell=bash
# Starts a virtual screen, for the scripts that take pictures of the real program. Their argument is its path.

here=$(cd "$(dirname "$0")" && pwd)
ropelab=$(realpath "${1:-$here/../../target/release/ropelab}")
width=1280 height=800

work=$(mktemp -d)
started=()
trap 'kill "${started[@]}" 2>/dev/null || true; wait; rm -rf "$work"' EXIT

# Xvfb picks a free display, and keeps its screen in a file that can simply be copied.
mkfifo "$work/display"
Xvfb -displayfd 3 -screen 0 "${width}x${height}x24" -fbdir "$work" -nolisten tcp -noreset 3>"$work/display" 2>/dev/null &
started+=($!)
read -r number <"$work/display"
export DISPLAY=:$number
unset WAYLAND_DISPLAY

# open_window [PRESET] starts the program, with a home folder of its own.
open_window() {
    HOME=$work XDG_DATA_HOME=$work/data WINIT_X11_SCALE_FACTOR=1 "$ropelab" "$@" &
    started+=($!)
    window=$(timeout 30 xdotool search --sync --name ' ropelab$')
    xdotool windowmove "$window" 0 0 windowsize "$window" $width $height windowfocus "$window"
    sleep 3
}

# glide X0 Y0 X1 Y1 STEPS moves the pointer smoothly.
glide() {
    local moves=() i
    for ((i = 1; i <= $5; i++)); do
        moves+=(mousemove $(($1 + ($3 - $1) * i / $5)) $(($2 + ($4 - $2) * i / $5)) sleep 0.03)
    done
    xdotool "${moves[@]}"
}
