#!/usr/bin/env python3
"""Records assets/demo.gif and the guide's pictures from real play with fixed seeds.

    pip install pillow pyte        # and the DejaVu Sans Mono font
    cargo build --release && python3 assets/make-demo.py
"""
import fcntl
import os
import pty
import select
import struct
import tempfile
import termios
import time
from functools import cache
from pathlib import Path

import pyte
from PIL import Image, ImageDraw, ImageFont

ROOT = Path(__file__).resolve().parent.parent
COLUMNS, ROWS, CELL = 80, 24, (12, 24)
END_OF_FRAME = b"\x1b[?2026l"
BRAILLE_DOTS = [(0, 0), (0, 1), (0, 2), (1, 0), (1, 1), (1, 2), (0, 3), (1, 3)]
# The quarters that a character covers: 1 and 2 are the upper left and right, and 4 and 8 the lower.
QUADRANTS = " ▘▝▀▖▌▞▛▗▚▐▜▄▙▟█"
LOWER_EIGHTHS, LEFT_EIGHTHS = " ▁▂▃▄▅▆▇", " ▏▎▍▌▋▊▉"
WARM_UP = [("", 1), (" ", 6), (" ", 1), ("1", 2)]
TO_A_TABLE = [*WARM_UP, ("1", 2), ("1", 3), ("1", 1)]
# Each scene's arguments, the keys that lead up to it, and its own. A key has the seconds to wait after it.
SCENES = [
    ("--seed almond-napkin", [], [("", 1.6), ("3", 0.4), (" ", 2.2)]),
    ("kiln --seed glaze", [*WARM_UP, ("1", 2)], [("", 1.4), ("1", 3), ("1", 0.6), (" ", 2), ("b", 2.6), (" ", 4.6)]),
    ("puzzles --rule keep-pace --seed d", [], [("", 2.2), ("h", 5.0)]),
]
ROLL = (" ", 2)
# The screens that these keys end on, side by side.
PICTURES = {
    "guide-table": [("--seed almond-napkin", [("", 2)]), ("pig --seed elm", [("", 1), ROLL, ROLL, ROLL])],
    "guide-review": [
        ("pig goal=20 --seed room-5", [("", 1), ROLL, ROLL, ("h", 9), ("r", 2)]),
        ("--seed elm", [("", 1), ("b", 2), ("\r", 5)]),
    ],
    "guide-kiln": [("kiln --seed glaze", [*TO_A_TABLE, (" ", 3)]), ("kiln --seed glaze", WARM_UP)],
}
GAP = 24


def play(arguments, lead_up, script):
    """Returns each frame's bytes with the seconds for which it stayed up. The lead-up is all one frame."""
    with tempfile.TemporaryDirectory() as home:
        child, terminal = pty.fork()
        if child == 0:
            fcntl.ioctl(0, termios.TIOCSWINSZ, struct.pack("4H", ROWS, COLUMNS, 0, 0))
            settings = {"TOSSUP_HOME": home, "TERM": "xterm-256color", "COLORTERM": "truecolor"}
            os.execve(ROOT / "target/release/tossup", ["tossup", *arguments.split()], settings)
        frames, times, pending = [], [], b""
        for step, (keys, seconds) in enumerate(lead_up + script):
            if lead_up and step == len(lead_up):
                frames, times = [b"".join(frames)], [time.monotonic()]
            os.write(terminal, keys.encode())
            until = time.monotonic() + seconds
            while select.select([terminal], [], [], max(0, until - time.monotonic()))[0]:
                *whole, pending = (pending + os.read(terminal, 1 << 16)).split(END_OF_FRAME)
                frames += whole
                times += [time.monotonic()] * len(whole)
        times.append(time.monotonic())
        os.write(terminal, b"q")
        os.waitpid(child, 0)
    return [(frame, end - start) for frame, start, end in zip(frames, times, times[1:])]


@cache
def tile(cell):
    front, back = ("#" + ("eceae2" if colour == "default" else colour) for colour in (cell.fg, cell.bg))
    if cell.reverse:
        front, back = back, front
    image = Image.new("RGB", CELL, back)
    width, height = CELL
    # Blocks are drawn here, since the font's do not fill a cell.
    if cell.data in QUADRANTS:
        for bit in range(4):
            if QUADRANTS.index(cell.data) >> bit & 1:
                left, top = bit % 2 * width // 2, bit // 2 * height // 2
                image.paste(front, (left, top, left + width // 2, top + height // 2))
    elif cell.data in LOWER_EIGHTHS:
        image.paste(front, (0, height - height * LOWER_EIGHTHS.index(cell.data) // 8, width, height))
    elif cell.data in LEFT_EIGHTHS:
        image.paste(front, (0, 0, width * LEFT_EIGHTHS.index(cell.data) // 8, height))
    elif "\u2800" <= cell.data <= "\u28ff":
        # The charts are in Braille, which the font lacks.
        for bit, (across, down) in enumerate(BRAILLE_DOTS):
            if ord(cell.data) >> bit & 1:
                image.paste(front, (6 * across + 1, 6 * down + 1, 6 * across + 5, 6 * down + 5))
    else:
        font = ImageFont.truetype("DejaVuSansMono-Bold.ttf" if cell.bold else "DejaVuSansMono.ttf", 20)
        ImageDraw.Draw(image).text((0, 0), cell.data, front, font)
    return image


def photograph(screen):
    picture = Image.new("RGB", (COLUMNS * CELL[0], ROWS * CELL[1]))
    for row in range(ROWS):
        for column in range(COLUMNS):
            picture.paste(tile(screen.buffer[row][column]), (column * CELL[0], row * CELL[1]))
    return picture


def save_picture(name, scenes):
    width, height = COLUMNS * CELL[0], ROWS * CELL[1]
    picture = Image.new("RGBA", (len(scenes) * (width + GAP) - GAP, height))
    for place, (arguments, keys) in enumerate(scenes):
        screen = pyte.Screen(COLUMNS, ROWS)
        pyte.ByteStream(screen).feed(b"".join(frame for frame, _ in play(arguments, [], keys)))
        picture.paste(photograph(screen), (place * (width + GAP), 0))
    picture.save(ROOT / f"assets/{name}.png", optimize=True)


def save_demo():
    pictures, lengths = [], []
    for scene in SCENES:
        screen = pyte.Screen(COLUMNS, ROWS)
        stream = pyte.ByteStream(screen)
        for output, seconds in play(*scene):
            stream.feed(output)
            # Twenty pictures a second keep the file small. A frame that stays up is always kept.
            if lengths and lengths[-1] < 0.045 and seconds < 0.045:
                lengths[-1] += seconds
            else:
                pictures.append(photograph(screen))
                lengths.append(seconds)
    # One palette for all, so that unchanged pixels stay unchanged.
    samples = pictures[:: len(pictures) // 16]
    sheet = Image.new("RGB", (samples[0].width, samples[0].height * len(samples)))
    for index, sample in enumerate(samples):
        sheet.paste(sample, (0, index * sample.height))
    palette = sheet.quantize(255, Image.Quantize.MAXCOVERAGE, kmeans=2)
    first, *rest = (picture.quantize(palette=palette, dither=Image.Dither.NONE) for picture in pictures)
    lengths = [max(20, round(1000 * seconds, -1)) for seconds in lengths]
    first.save(ROOT / "assets/demo.gif", save_all=True, append_images=rest, duration=lengths, loop=0)


if __name__ == "__main__":
    save_demo()
    for name, scenes in PICTURES.items():
        save_picture(name, scenes)
