"""The command that shows the main job on a simulated survey."""

from pathlib import Path
from typing import Annotated

from typer import Option

from halfseen._base.errors import HalfseenError
from halfseen._base.progress import say
from halfseen._cli.jobs import do


def demo(
    out: Annotated[Path, Option("-o", "--out", help="The folder.")] = Path("halfseen-demo"),
) -> None:
    """Write a simulated health survey as a CSV file, and run the main job on it."""
    from halfseen._studies.checkpoints import write
    from halfseen._studies.simulating import simulate

    file = out / "survey.csv"
    survey = simulate("survey").data.to_csv(index=False, float_format="%g", lineterminator="\n")
    if file.is_file() and file.read_bytes() != survey.encode():
        raise HalfseenError(f"{file} holds another table. Choose another folder with -o.")
    write(file, survey.encode())
    say(f"Wrote a simulated survey. Running: halfseen analyze {file} -o {out}")
    do("analyze", file, out, {})
