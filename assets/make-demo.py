#!/usr/bin/env python3
"""Records assets/demo.gif from real play with a fixed seed.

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
SEED = "almond-napkin-gravel"
COLUMNS, ROWS, CELL = 80, 24, (10, 20)
END_OF_FRAME = b"\x1b[?2026l"
BRAILLE_DOTS = [(0, 0), (0, 1), (0, 2), (1, 0), (1, 1), (1, 2), (0, 3), (1, 3)]
# Keys, and the seconds to watch after them.
SCRIPT = [
    ("", 1.2), ("\r", 0.4), (" ", 1.4), (" ", 1.4), ("\x1b", 0.2),
    ("3", 0.4), (" ", 2.2), ("\x1b", 0.2),
    ("2", 0.3), (" ", 1.1), ("4", 0.7), ("3", 0.7), ("2", 1.6), ("\x1b", 0.2),
    ("6", 0.3), (" ", 1.2), ("i", 1.5), ("\x1b", 0.2),
    ("5", 0.3), *[(key, seconds) for _ in range(6) for key, seconds in ((" ", 0.9), ("j", 0.25), ("\r", 0.5))],
    ("", 2.0), ("r", 3.0),
]


def play():
    """Returns each frame's bytes with the time that they arrived."""
    with tempfile.TemporaryDirectory() as home:
        child, terminal = pty.fork()
        if child == 0:
            fcntl.ioctl(0, termios.TIOCSWINSZ, struct.pack("4H", ROWS, COLUMNS, 0, 0))
            settings = {"TOSSUP_HOME": home, "TERM": "xterm-256color", "COLORTERM": "truecolor"}
            os.execve(ROOT / "target/release/tossup", ["tossup", "--seed", SEED], settings)
        frames, pending = [], b""
        for keys, seconds in SCRIPT:
            os.write(terminal, keys.encode())
            until = time.monotonic() + seconds
            while select.select([terminal], [], [], max(0, until - time.monotonic()))[0]:
                *whole, pending = (pending + os.read(terminal, 1 << 16)).split(END_OF_FRAME)
                frames += [(time.monotonic(), frame) for frame in whole]
        os.write(terminal, b"q")
        os.waitpid(child, 0)
    return frames + [(time.monotonic(), b"")]


@cache
def tile(cell):
    front, back = ("#" + ("eceae2" if colour == "default" else colour) for colour in (cell.fg, cell.bg))
    if cell.reverse:
        front, back = back, front
    image = Image.new("RGB", CELL, back)
    if cell.data in "▀▄":
        top = 0 if cell.data == "▀" else CELL[1] // 2
        image.paste(front, (0, top, CELL[0], top + CELL[1] // 2))
    elif "\u2800" <= cell.data <= "\u28ff":
        # The charts are in Braille, which the font lacks.
        for bit, (across, down) in enumerate(BRAILLE_DOTS):
            if ord(cell.data) >> bit & 1:
                image.paste(front, (5 * across + 1, 5 * down + 1, 5 * across + 4, 5 * down + 4))
    else:
        font = ImageFont.truetype("DejaVuSansMono-Bold.ttf" if cell.bold else "DejaVuSansMono.ttf", 17)
        ImageDraw.Draw(image).text((0, 0), cell.data, front, font)
    return image


def main():
    screen = pyte.Screen(COLUMNS, ROWS)
    stream, frames, pictures, times = pyte.ByteStream(screen), play(), [], []
    for (at, output), (following, _) in zip(frames, frames[1:]):
        stream.feed(output)
        # Twenty pictures a second keep the file small. A frame that stays up is always kept.
        if times and at - times[-1] < 0.045 and following - at < 0.045:
            continue
        picture = Image.new("RGB", (COLUMNS * CELL[0], ROWS * CELL[1]))
        for row in range(ROWS):
            for column in range(COLUMNS):
                picture.paste(tile(screen.buffer[row][column]), (column * CELL[0], row * CELL[1]))
        pictures.append(picture)
        times.append(at)
    # One palette for all, so that unchanged pixels stay unchanged.
    samples = pictures[:: len(pictures) // 16]
    sheet = Image.new("RGB", (samples[0].width, samples[0].height * len(samples)))
    for index, sample in enumerate(samples):
        sheet.paste(sample, (0, index * sample.height))
    palette = sheet.quantize(255, Image.Quantize.MAXCOVERAGE, kmeans=2)
    first, *rest = (picture.quantize(palette=palette, dither=Image.Dither.NONE) for picture in pictures)
    lengths = [max(20, round(1000 * (end - start), -1)) for start, end in zip(times, times[1:] + [frames[-1][0]])]
    first.save(ROOT / "assets/demo.gif", save_all=True, append_images=rest, duration=lengths, loop=0)


if __name__ == "__main__":
    main()
