import numpy as np

import halfseen as hs

SIZES = np.array([[99, 10, 20, 30], [10, 99, 60, 50], [20, 60, 99, 70], [30, 50, 70, 99]])
UNEVEN = hs.Estimate.from_matrix(np.eye(4), SIZES)


def size_of(name, estimate, *query):
    return hs.method("ess", name).bind(estimate)(np.array([query]))[0]
