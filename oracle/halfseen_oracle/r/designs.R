# Weights, groups and censored times.

sampled <- function(rows) {
  survey::svydesign(~unit, strata = ~stratum, weights = ~weight, nest = TRUE, data = rows)
}

of_arm <- function(fit) unname(c(coef(fit)["arm"], sqrt(vcov(fit)["arm", "arm"])))

check_survey <- function(...) {
  design <- sampled(data.frame(lapply(list(...), c)))
  moments <- survey::svymean(~ x + y + xx + yy + xy, update(design, xx = x^2, yy = y^2, xy = x * y))
  r <- survey::svycontrast(moments, quote((xy - x * y) / sqrt((xx - x^2) * (yy - y^2))))
  list(
    y = of_arm(survey::svyglm(y ~ arm, design)),
    high = of_arm(survey::svyglm(I(y > 0) ~ arm, design, family = quasibinomial, epsilon = 1e-13)),
    r = unname(c(coef(r), survey::SE(r))),
    df = survey::degf(design)
  )
}

check_survival <- function(...) {
  rows <- data.frame(lapply(list(...), c))
  design <- sampled(rows)
  plain <- survival::coxph(survival::Surv(time, died) ~ arm + x, rows, robust = TRUE)
  weighted <- survey::svycoxph(survival::Surv(time, died) ~ arm + x, design)
  list(plain = c(of_arm(plain), nrow(rows) - 2), weighted = c(of_arm(weighted), survey::degf(design)))
}

check_intraclass <- function(values, group) {
  group <- c(group)
  list(icc = apply(values, 2, function(y) {
    parts <- as.data.frame(lme4::VarCorr(lme4::lmer(y ~ 1 + (1 | group))))$vcov
    parts[1] / sum(parts)
  }))
}
