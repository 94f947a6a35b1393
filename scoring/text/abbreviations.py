"""Shortened words whose full stop need not end a sentence. All in lower case, without it."""

# [Doc. A] [p. 4] [No. 7]
BEFORE_A_LABEL = frozenset(
    "ch chap doc docs ex fig figs no nos p par para paras pg pgs pp sec v vol vols".split()
)
# [Dr. Lee] [e.g. Paris]: something always follows.
BEFORE_A_NAME = frozenset(
    "capt cf col dr e.g gen gov i.e lt mr mrs ms mt mx pres prof rep rev sen sgt st v vs".split()
)
# [12 ft. deep] goes on, and [It is 12 ft. We swam] does not.
ANYWHERE = frozenset(
    """al approx appt apt asst assn ave avg blvd ca cm dept ed eds esp est etc ft gal govt hr hrs
    ibid inc intl jr kg km lb lbs mg mi min mins misc ml mm mph natl oz pt qtd rd sq sr tbsp tsp
    univ wk wks yd yds yr yrs jan feb apr jun jul aug sep sept oct nov dec tues thurs fri""".split()
)
