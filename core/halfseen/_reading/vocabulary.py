"""English words that have an order. Each step of a scale is a pattern for a whole label."""

_MIDDLE = "medium|med|mid|middle|moderate|intermediate|average|normal|mixed"
_SAME = "(about |stayed |stay )?(the )?same|no change|unchanged|no difference|stable|similar"

SCALES = (
    ("no|n|false|f|absent|neg|negative|off|not", "maybe|possibly|partly|partial(ly)?|somewhat"
     "|sometimes|borderline|equivocal", "yes|y|true|t|present|pos|positive|on"),
    ("definitely not", "probably not", "possibly|maybe|might or might not", "probably( yes)?",
     "definitely( yes)?"),
    ("control|placebo|untreated", "case|treated|treatment|intervention|active|drug"),
    ("alive|survived|censored", "dead|died|deceased"),
    ("fail|failed|failure", "pass|passed|success", "merit", "distinction"),
    ("before|pre|baseline", "during", "after|post"),
    ("never|not at all|none|none of the time|at no time", "almost never|hardly ever",
     "very (rarely|seldom)", "rarely|seldom|infrequently|not often|a little of the time",
     "occasionally|once in a while", "sometimes|some of the time|several days",
     "about half (of )?the time", "fairly often|a good bit of the time",
     "often|frequently|regularly|more than half (of )?the (days|time)",
     "very (often|frequently)", "usually|mostly|most of the time|most days",
     "almost always|nearly always|(nearly|almost) every day",
     "always|all (of )?the time|constantly|every time|every day|daily"),
    ("none|no|nothing|zero", "(a )?very (few|little)|almost none|hardly any", "(a )?(few|little)",
     "some", "several", "(about )?half|a (fair|moderate) amount", "quite a (bit|lot|few)",
     "many|much|a lot|lots", "very (many|much)|a great deal", "most", "(almost|nearly) all", "all"),
    ("terrible|awful|worst", "very (poor|bad)", "poor|bad|unsatisfactory|inadequate",
     "below average", "fair", "average|ok|okay|neutral|moderate|acceptable|adequate|satisfactory"
     "|typical|neither .+", "above average", "good", "very good|v ?good", "great|premium",
     "excellent", "outstanding|exceptional|superb|ideal|perfect|best"),
    ("none|no|absent|normal|nil|negative|healthy|asymptomatic", "trace|minimal|negligible",
     "very (mild|light)", "slight", "mild|minor|light|low", "mild to moderate",
     "moderate|medium|mod", "moderately severe|moderate to severe",
     "marked|major|serious|heavy|high|strong|vigorous|intense", "severe", "very (severe|heavy)",
     "extreme|extremely severe|critical|profound|life threatening", "fatal"),
    ("none|no|zero", "lowest|minimal", "very low|v ?low", "low|lo|lower|l",
     "below average|(low|lower) (medium|middle)|medium low", _MIDDLE + "|m",
     "above average|upper middle|medium high|elevated", "high|hi|higher|upper|h",
     "very high|v ?high", "highest|critical|extreme|urgent"),
    ("xxs", "xs|(extra|x|very) small|tiny|micro", "s|small", "m|" + _MIDDLE, "l|large|big",
     "xl|(extra|x|very) large|huge", "xxl|2xl", "xxxl|3xl"),
    ("underweight", "normal( weight)?|healthy( weight)?", "overweight", "obese|obesity",
     "(severely|morbidly|extremely) obese"),
    ("never( smoked| smoker)?|non ?smoker", "(former|ex|past|previous)( ?smoker)?|formerly smoked",
     "current( smoker)?|smoker|smokes"),
    ("sedentary|inactive", "light|lightly active", "moderate|moderately active", "active",
     "very active|vigorous"),
    ("newborn|neonate", "infants?|baby", "toddlers?", "child|children|kids?",
     "teen|teenagers?|adolescents?|juvenile|youth", "young|younger|young adults?", "adults?",
     "middle( aged?)?", "old|older|older adults?|seniors?|elderly"),
    ("novice", "beginner|basic|elementary", "intermediate", "proficient", "advanced", "expert"),
    ("intern|trainee", "entry( level)?", "junior", "mid( level)?|middle", "senior", "lead",
     "principal", "executive"),
    ("freshman", "sophomore", "junior", "senior"),
    ("lower class", "working class", "lower middle class", "middle class", "upper middle class",
     "upper class"),
    ("poorest", "poorer|poor", "middle", "richer|rich", "richest"),
    ("freezing", "cold", "cool", "mild", "warm", "hot"),
    ("bronze", "silver", "gold", "platinum", "diamond"),
    ("first|1st", "second|2nd", "third|3rd", "fourth|4th", "fifth|5th", "sixth|6th"),
    ("none|no (formal )?(education|schooling|school|qualifications?)|illiterate", "pre ?school",
     "(some|incomplete) (primary|elementary)( school)?",
     "(primary|elementary)( school| education)?|8th grade( or less)?|less than 9th grade",
     "middle school|junior high( school)?|lower secondary",
     "(less than|below|some|no|lt) (high ?school|hs|secondary)( diploma)?|9 (11|12)th grade",
     "(high ?school|hs|(upper )?secondary( school| education)?)"
     "( grad| graduate| diploma| degree)?( (or )?(ged|equivalent))?|ged",
     "vocational( training| school)?|trade school",
     "some (college|university)( no degree| or aa( degree)?)?",
     "associates?( degree)?|junior college|2 year (college|degree)",
     "(bachelors?|college|university|undergraduate|tertiary|higher|4 year)"
     "( grad| graduate| degree| education)?( or (above|higher|more))?|ba|bs|bsc",
     "(masters?|graduate|post ?graduate|advanced)( degree| school)?|ma|ms|msc",
     "professional( degree| school)?", "doctorate( degree)?|doctoral( degree)?|ph ?d"),
)  # fmt: skip
"""Each from its lowest step up."""

STRENGTHS = {
    "not at all": -9, "not very": -3, "not too": -3, "not so": -3, "not really": -3, "not": -5,
    "slightly": 1, "slight": 1, "a little": 1, "a little bit": 1, "a bit": 1, "mildly": 1,
    "somewhat": 2, "partly": 2, "partially": 2, "tend to": 2, "rather": 2, "possibly": 2,
    "fairly": 3, "moderately": 3, "pretty": 3, "probably": 3,
    "quite": 4, "quite a bit": 4, "mostly": 4,
    "": 5,
    "very": 6, "strongly": 6, "strong": 6, "much": 6, "a lot": 6, "highly": 6, "far": 6,
    "very much": 7, "very strongly": 7, "extremely": 8,
    "completely": 9, "totally": 9, "fully": 9, "definitely": 9, "absolutely": 9, "entirely": 9,
}  # fmt: skip
"""What may stand before or after any word: "not at all useful", "agree strongly"."""

OPPOSITES = (
    ("bad|poor", "good|well"), ("worse|worsened", "better|improved"), ("low", "high"),
    ("lower", "higher"), ("less|fewer", "more"), ("negative", "positive"), ("weak", "strong"),
    ("decreased?", "increased?"), ("difficult|hard", "easy"), ("sad", "happy"), ("slow", "fast"),
    ("opposed?|against", "support|favou?r|in favou?r"), ("false", "true"), ("no", "yes"),
    ("short", "long|tall"), ("small", "large|big"), ("liberal", "conservative"), ("left", "right"),
    ("dissatisfied|unsatisfied", "satisfied"), ("below average", "above average"),
    ("too little", "too much"), ("early", "late"),
)  # fmt: skip
"""The two ends of a scale, besides those that differ by a prefix such as "dis" or "un"."""

NEUTRAL = f"neutral|neither( .+)?|undecided|indifferent|uncertain|about right|{_SAME}|{_MIDDLE}"

NON_ANSWER = (
    "(i )?(dont|do not) know|dk|refused?|declined?( to .+)?|prefer not to .+|no (answer|response)"
    "|not (applicable|asked|answered|stated|sure)|unsure|unknown|missing|no opinion|inapplicable"
)

STEPS = "stage|grade|level|phase|class|tier|wave|quartile|quintile|decile|year|week|day|month|q|t"
"""Words whose number is a rank, unlike that of "site 2" or "type 2"."""

COUNTS = {
    "none": 0, "zero": 0, "never": 0, "one": 1, "once": 1, "two": 2, "twice": 2, "three": 3,
    "four": 4, "five": 5, "six": 6, "seven": 7, "eight": 8, "nine": 9, "ten": 10,
}  # fmt: skip

ROMAN = ("i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x")

DAYS = {
    "second": 1 / 86400, "minute": 1 / 1440, "min": 1 / 1440, "hour": 1 / 24, "hr": 1 / 24,
    "day": 1, "week": 7, "fortnight": 14, "month": 30, "quarter": 90, "year": 360, "yr": 360,
}  # fmt: skip
