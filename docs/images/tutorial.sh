#!/usr/bin/env bash
# Makes the tutorial's pictures by following it in the real program, on a virtual screen.
#
#     docs/images/tutorial.sh [PATH-TO-ROPELAB]
#
# Needs Xvfb, xdotool, Netpbm and a software OpenGL driver such as Mesa's.
set -euo pipefail

# shellcheck source=docs/images/screen.sh
source "$(dirname "$0")/screen.sh"

click() {
    xdotool mousemove "$1" "$2" sleep 0.5 mousedown 1 sleep 0.3 mouseup 1 sleep 1
}

# enter TEXT replaces what is in the field that has the keyboard.
enter() {
    xdotool key ctrl+a sleep 0.5 type "$1"
    xdotool sleep 0.5 key Return sleep 2
}

# step COUNT presses the key that takes one step of the paused scene.
step() {
    xdotool key --repeat "$1" --delay 60 period sleep 2
}

# The next window starts with a clean home folder.
close_window() {
    kill "${started[-1]}"
    wait "${started[-1]}" || true
    rm -rf "$work/data"
}

# shoot NAME [LEFT TOP WIDTH HEIGHT] saves the screen, or a part of it.
shoot() {
    xdotool mousemove "$width" "$height" sleep 2
    xwdtopnm -quiet "$work/Xvfb_screen0" | pamdepth 255 | pamcut "${@:2}" | pnmtopng -quiet >"$here/tutorial-$1.png"
}

# A small cave of 16 px tiles, as Tiled saves one.
ppmmake '#4a3f55' 14 14 | pnmmargin -color '#3b3245' 1 | pnmtopng >"$work/rock.png"
cave='########################
######..........########
###...................##
#......................#
#......................#
#......................#
#......................#
#......................#
#......................#
#####..............#####
######............######
######............######
########################'
cat >"$work/cave.tmx" <<MAP
<map version="1.10" orientation="orthogonal" width="24" height="13" tilewidth="16" tileheight="16">
 <tileset firstgid="1" name="Rock" tilewidth="16" tileheight="16" tilecount="1" columns="1">
  <image source="rock.png" width="16" height="16"/>
 </tileset>
 <layer id="1" name="Walls" width="24" height="13">
  <data encoding="csv">$(echo "$cave" | tr -d '\n' | sed 's/#/1,/g; s/\./0,/g; s/,$//')</data>
 </layer>
</map>
MAP

open_window grappling-swing
xdotool key space sleep 1 key ctrl+p sleep 1
click 1190 98
enter 1600
click 640 17
xdotool key r sleep 1
step 85
shoot sliders
close_window

open_window grappling-swing
xdotool key space sleep 1
click 64 17
click 130 206
click 533 436
enter 600
shoot rescale 382 273 516 254
click 835 487

xdotool key ctrl+o sleep 2
enter "$work/cave.tmx"
click 556 422
click 416 447
click 835 500
step 45
shoot level 304 64 636 520
close_window

open_window ponytail
xdotool key space sleep 1 key ctrl+j key ctrl+b sleep 1 key r sleep 1
step 52
click 1050 225
click 1000 260
click 1000 326
shoot character 0 64 1280 560

xdotool key ctrl+5 sleep 2
click 196 81
click 150 218
click 100 174
click 150 276
enter my-game
shoot export 0 32 940 600
