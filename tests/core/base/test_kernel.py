import numpy as np

from halfseen.plugin import plain


def test_plain_copies_only_what_a_kernel_would_compile_again_for():
    values = np.ones((2, 3))
    assert plain(values) is values
    assert plain(values.T).flags.c_contiguous
    values.flags.writeable = False
    assert plain(values).flags.writeable
