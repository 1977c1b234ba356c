#!/usr/bin/env bash
# Makes workbench.gif and workbench.png by working the real program with a mouse on a virtual screen.
#
#     docs/images/make.sh [PATH-TO-ROPELAB]
#
# Needs Xvfb, xdotool, ImageMagick, gifsicle and a software OpenGL driver such as Mesa's.
set -euo pipefail

hundredths_a_frame=8
# shellcheck source=docs/images/screen.sh
source "$(dirname "$0")/screen.sh"
open_window swinging-chain

film() {
    for ((frame = 1000; ; frame++)); do
        cp "$work/Xvfb_screen0" "$work/frame-$frame.xwd" &
        sleep "0.0$hundredths_a_frame"
    done
}

# The chain is caught while paused, so that the pointer cannot miss it.
xdotool key space key r mousemove 748 198
sleep 0.5
film &
camera=$!
started+=("$camera")

# Throw the chain.
xdotool mousedown 1 sleep 0.1
glide 748 198 800 300 14
glide 800 300 480 260 10
xdotool mouseup 1
sleep 1.2

# Pin this tuning, make the preset lighter and more damped, and watch the two part.
glide 480 260 1086 74 14
xdotool key ctrl+p sleep 0.3 mousedown 1
glide 1086 74 1075 74 10
xdotool mouseup 1
glide 1075 74 1069 122 6
xdotool mousedown 1
glide 1069 122 1079 122 10
xdotool mouseup 1 key r
glide 1079 122 1270 225 6
sleep 4.5
kill "$camera"
sleep 2.5
xdotool mousemove $width $height sleep 0.3
cp "$work/Xvfb_screen0" "$work/still.xwd"
kill "${started[1]}"

convert "xwd:$work/still.xwd" -depth 8 -strip "$here/workbench.png"
# One palette for every frame, so that what does not move does not change.
convert "xwd:$work/still.xwd" "xwd:$work/frame-1010.xwd" -append +dither -colors 96 -unique-colors "$work/palette.png"
mogrify -format gif +dither -remap "$work/palette.png" "$work"/frame-*.xwd
gifsicle -O3 --loopcount --delay $hundredths_a_frame "$work"/frame-*.gif -o "$here/workbench.gif"

bytes=$(wc -c <"$here/workbench.gif")
echo "workbench.gif: $bytes bytes"
((bytes < 2000000))
