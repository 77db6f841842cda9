import pytest
from support.columns import beside, cycle

import halfseen as hs
from halfseen._reading.orders import recognise

ORDERED = """
Strongly disagree|Disagree|Somewhat disagree|Neither agree nor disagree|Agree|Strongly agree
disagree strongly|disagree a little|neutral|agree a little|agree strongly
Very dissatisfied|Dissatisfied|Satisfied|Very satisfied
Very unlikely|Somewhat unlikely|Somewhat likely|Extremely likely
Not at all important|Slightly important|Moderately important|Important|Very important
Not too happy|Pretty happy|Very happy
Not at all|A little bit|Moderately|Quite a bit|Extremely
Not at all|A little|Somewhat|A lot
Much worse|Worse|About the same|Better|Much better
Definitely not|Probably not|Probably|Definitely
Definitely no|Probably no|Probably yes|Definitely yes
Strongly oppose|Oppose|Support|Strongly support
very_low|low|medium|high|very_high
Low|Med|High
Never|Rarely|Sometimes|Often|Always
Not at all|Several days|More than half the days|Nearly every day
Never|Less than monthly|Monthly|Weekly|Daily
Never|Monthly or less|2-4 times a month|2-3 times a week|4 or more times a week
Once a year|Every few months|Twice a month|Once a week|Every day
Very poor|Poor|Fair|Good|Very good|Excellent
None|Mild|Moderate|Severe
none|some|a lot
XS|S|M|L|XL
small|medium|large
No|Maybe|Yes
Primary|Secondary|Tertiary
Less than high school|High school graduate|Some college|Bachelor's degree|Master's degree|PhD
Underweight|Normal|Overweight|Obese
never|former|current
0-4999|5000-9999|10000-14999|more 14999
Under $25,000|$25,000 to $49,999|$50,000 - $99,999|$100,000 or more
<18|18\u201324|25-64|65+
under 20k|20-40k|40k-100k|over 100k
0|1|2|3 or more
None|One|Two|Three or more
Less than 6 months|6-11 months|1-2 years|More than 2 years
(-0.5, 2.5]|(2.5, 10.0]|(10.0, inf]
(0,100]|(100,200]|(200,1000]
5 mg|10 mg|100 mg
1st|2nd|3rd|10th
Stage I|Stage IIa|Stage IIb|Stage IV
I|II|III|IV|V|IX
Q1|Q2|Q3|Q4
1 - Poor|2 - Fair|3 - Good
1 - not at all|2|3|4|5 - a great deal
No|Yes
FALSE|TRUE
"""


UNORDERED = """
north|south|east|west
A|B|C|D
site 1|site 2|site 3
Type 1|Type 2|Type 3
g1|g2|g3
s1|s2|s3
ST1|ST2|ST3
1 = single|2 = married|3 = widowed
Agree|Disagree|Don't know
low|high|purple
red|light red|blue
employed|unemployed|not employed
5 kg|300 g|2 kg
1-10|5-20|30-40
1A|2B|3C
M|F|X
Mon|Tue|Wed
"""


def test_a_non_answer_is_pointed_out():
    frame = beside(cycle("Agree", "Neutral", "Disagree", "Refused"))
    with pytest.warns(hs.HalfseenWarning, match="--na x=Refused"):
        assert hs.read(frame).columns[0].kind == "nominal"
    assert hs.read(frame, na="refused").columns[0].levels == ("Disagree", "Neutral", "Agree")


@pytest.mark.parametrize("scale", ORDERED.strip().splitlines())
def test_a_known_order_is_found(scale):
    levels = scale.split("|")
    for given in (sorted(levels), levels[::-1]):
        assert [given[i] for i in recognise(given)] == levels


@pytest.mark.parametrize("levels", UNORDERED.strip().splitlines())
def test_no_order_is_invented(levels):
    assert recognise(levels.split("|")) is None
