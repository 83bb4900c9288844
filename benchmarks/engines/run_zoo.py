"""One of our models. Further arguments go to `zoo train`, which is timed as a whole command."""

import subprocess
import sys
from tempfile import TemporaryDirectory

from harness import read_task, report, timed

import zoo

task = read_task()
with TemporaryDirectory() as out:
    command = [sys.executable, "-m", "zoo", "train", task.domain, "--out", out, *sys.argv[3:]]
    _, train_seconds = timed(subprocess.check_output, command)
    parser = zoo.load(out)
    parser.parse_batch([example["text"] for example in task.examples[:200]])
    _, seconds = timed(parser.parse_batch, task.texts)
    report(
        task, lambda text: parser.parse(text).to_dict(), train_seconds, per_second=len(task.texts) / seconds
    )
