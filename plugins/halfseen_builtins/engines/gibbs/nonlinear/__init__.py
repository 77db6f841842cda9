"""Curves and interactions in the copula, for imputation.

The terms f(x) are further columns of the latent matrix. The variables are put in an order in which
each term follows its own variables and comes before its outcomes, and each variable is normal given
the variables and terms before it:

    p(z) = prod_j N(z_j | z_<j, f(x_<j))

That is one joint model, so the imputations suit every analysis that it contains (Bartlett, Seaman,
White and Carpenter, 2015). An outcome's margin stays free, as in the rank likelihood.
"""
