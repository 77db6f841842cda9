from halfseen._pipeline.execute import execute
from halfseen._pipeline.plan import Choices

NAMES = ["=1+2", "NA", "001", '<b>"$x$"</b>', "年齢", "a,b"]


def do(job, data, reading=None, **choices):
    return execute(data, Choices(job=job, **choices), reading or {}, jobs=1).result()


def contents(folder):
    return {path.name: path.is_file() and path.read_bytes() for path in folder.iterdir()}
