"""The two large replays: the size of each page, and its frames in Chromium if there is one."""

import shutil
from collections.abc import Iterator
from importlib.util import find_spec
from pathlib import Path
from statistics import quantiles

from benchmarks.measuring import DATA, Row, process

REPLAYS = {
    "15 discs on 3 pegs": ("hanoi", "--pegs", 3, "--discs", 15),
    "a 512 × 512 map": ("grid", DATA / "grid" / "random512-10-0.map.scen", "--case", 1660),
}
MOST_MEGABYTES = 3
MOST_FRAME_MILLISECONDS = 34  # two refreshes of a 60 Hz screen

# Scrubbing jumps to a distant move in every frame.
_FRAMES = """async isScrubbing => {
    const scrubber = document.getElementById("scrubber");
    if (!isScrubbing) document.getElementById("play").click();
    const times = [];
    for (let frame = 0; frame <= 180; frame++) {
        times.push(await new Promise(requestAnimationFrame));
        if (isScrubbing) {
            scrubber.value = Math.floor(((frame * 0.382) % 1) * scrubber.max);
            scrubber.dispatchEvent(new Event("input"));
        }
    }
    return times.slice(1).map((time, frame) => time - times[frame]);
}"""


def frame_rows(name: str, file: Path) -> Iterator[Row]:
    chromium = shutil.which("chromium")
    if chromium is None or find_spec("playwright") is None:
        yield Row(f"Frames of {name}", "not measured: needs Chromium and playwright")
        return
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=chromium).new_page()
        page.goto(file.as_uri())
        for activity in ("Playing", "Scrubbing"):
            slow = quantiles(page.evaluate(_FRAMES, activity == "Scrubbing"), n=20)[-1]
            yield Row(
                f"{activity} {name}: 95th percentile of frames",
                f"{slow:.0f} ms",
                f"< {MOST_FRAME_MILLISECONDS} ms",
                slow < MOST_FRAME_MILLISECONDS,
            )


def measure() -> Iterator[Row]:
    file = Path("replay.html").resolve()
    for name, arguments in REPLAYS.items():
        timing = process("statesearch", "replay", *arguments, "--out", file)
        megabytes = file.stat().st_size / 1e6
        measured = f"{megabytes:.2g} MB, written in {timing.seconds:.2g} s"
        target = f"< {MOST_MEGABYTES} MB"
        yield Row(f"The page for {name}", measured, target, megabytes < MOST_MEGABYTES)
        yield from frame_rows(name, file)
