"""The `birdie` command: its own work once its libraries are loaded, and a whole run."""

import gc
import io
import os
import shlex
import subprocess
import sys
import time
from contextlib import redirect_stdout
from statistics import median
from unittest.mock import patch

import numpy as np
import typer

from benchmarks.speed.bench import heading
from benchmarks.speed.commands import PLAIN_MS, TERMINAL, WITHOUT_A_GROUP
from bot.cli.main import build_app


def timed(work, *arguments):
    start = time.perf_counter()
    work(*arguments)
    return 1000 * (time.perf_counter() - start)


def birdie(url, *arguments):
    command = [sys.executable, "-c", "from bot.cli.main import main; main()", *arguments]
    environment = os.environ | {"BIRDIE_DATABASE_URL": url}
    subprocess.run(command, check=True, capture_output=True, env=environment)


async def measure(bench):
    command = typer.main.get_command(build_app())

    def in_this_process(arguments):
        with redirect_stdout(io.StringIO()):
            command(arguments, standalone_mode=False)

    def p95(arguments):
        in_this_process(arguments)
        gc.freeze()  # a real run has not the garbage of all the runs before it
        times = [timed(in_this_process, arguments) for _ in bench.turns(8)]
        return np.percentile(times, 95)

    clubs, whole = [bench.small, *bench.large], {}
    heading("p95 once loaded, ms", clubs)
    for line in (line for line in TERMINAL + WITHOUT_A_GROUP if bench.only in line):
        groups = [["--group", str(club.guild_id)] for club in clubs] if line in TERMINAL else [[]]
        runs = [shlex.split(line) + group for group in groups]
        try:
            with patch.dict(os.environ, BIRDIE_DATABASE_URL=bench.url):
                bench.row(line, [p95(arguments) for arguments in runs], PLAIN_MS)
        except Exception as error:
            bench.fail(line, error)
        else:
            whole[line] = timed(birdie, bench.url, *runs[-1])

    heading("A whole run with Python's start-up, ms", clubs[-1:])
    bench.row("--help", [median(timed(birdie, "", "--help") for _ in range(5))], 500)
    for line, figure in whole.items():
        bench.row(line, [figure])
