"""Real words that writers put for one another, because they sound or look alike."""

from functools import cache

SOUND_ALIKES = [
    group.split("/")
    for group in """
    accept/except access/excess adapt/adopt addition/edition adverse/averse advice/advise
    affect/effect affected/effected affecting/effecting affective/effective affects/effects
    aid/aide air/heir aisle/isle allowed/aloud allude/elude allusion/illusion altar/alter
    angel/angle ant/aunt are/our/hour assistance/assistants ate/eight attendance/attendants
    bail/bale bald/bold ball/bawl band/banned bare/bear barely/barley base/bass bases/basis
    bath/bathe be/bee beach/beech beat/beet been/bean/being belief/believe beliefs/believes
    berry/bury berth/birth beside/besides blew/blue board/bored boarder/border boarders/borders
    boarding/boring born/borne bough/bow bought/brought brake/break brakes/breaks
    braking/breaking bread/bred breath/breathe breaths/breathes bridal/bridle build/built
    buy/by/bye cannon/canon capital/capitol casual/causal ceiling/sealing cell/sell cells/sells
    censor/sensor cent/scent/sent cents/sense/since cereal/serial cheap/cheep chews/choose/chose
    chili/chilly choice/choose chord/cord cite/sight/site cited/sighted cites/sights/sites
    close/clothes/cloths coarse/course collage/college coma/comma complement/compliment
    complemented/complimented complements/compliments conscience/conscious corps/corpse
    costume/custom costumer/customer costumers/customers council/counsel councilor/counselor
    creak/creek cue/queue currant/current dairy/diary days/daze dear/deer decent/descent/dissent
    defiantly/definitely desert/dessert deserts/desserts device/devise dew/do/due die/dye
    died/dyed dinning/dining dinner/diner discreet/discrete does/dose dual/duel dyeing/dying
    elicit/illicit emigrate/immigrate eminent/imminent ensure/insure envelop/envelope
    expect/except fair/fare farther/father faze/phase feat/feet feel/fill/fell feeling/filling
    find/fined fir/fur flair/flare flea/flee flew/flu flour/flower for/four/fore
    foreword/forward form/from formally/formerly forth/fourth foul/fowl gait/gate genes/jeans
    gorilla/guerrilla grate/great groan/grown guessed/guest hair/hare hall/haul hangar/hanger
    heal/heel hear/here heard/herd heroin/heroine hi/high higher/hire hoard/horde hoarse/horse
    hole/whole holy/wholly hoping/hopping hoped/hopped hours/ours idle/idol in/inn
    incite/insight knead/need knew/new knight/night knot/not know/no/now knows/nose
    latter/ladder lay/lie laying/lying lead/led leak/leek least/lest lessen/lesson
    lessens/lessons lightening/lightning lives/lifes loan/lone loose/lose looses/loses
    loosing/losing loss/lost made/maid mail/male main/mane manner/manor massage/message
    meat/meet meats/meets medal/metal/meddle medals/metals might/mite mind/mine miner/minor
    miners/minors missed/mist moral/morale morning/mourning muscle/mussel naval/navel none/nun
    of/off one/won pail/pale pain/pane pair/pear/pare passed/past patience/patients pause/paws
    peace/piece peaces/pieces peak/peek/pique peaked/peeked/piqued pedal/peddle/petal peer/pier
    peers/piers personal/personnel perspective/prospective plain/plane plains/planes
    pole/poll poles/polls poor/pour/pore pray/prey precede/proceed presence/presents
    principal/principle principals/principles profit/prophet quiet/quite/quit rain/reign/rein
    raise/rays/rise rap/wrap rapped/wrapped read/red real/reel residence/residents
    right/write/rite rights/writes riding/writing ring/wring road/rode/rowed role/roll
    roles/rolls root/route rose/rows sail/sale sails/sales sale/sell scared/scarred scene/seen
    sea/see seam/seem seams/seems seas/sees/seize sew/so/sow shear/sheer shoe/shoo shone/shown
    side/sighed sign/sing soar/sore sole/soul some/sum son/sun stair/stare stairs/stares
    staring/starring stared/starred stake/steak stakes/steaks stationary/stationery
    steal/steel/still straight/strait stripped/striped suit/suite/sweet sweat/sweet
    sunday/sundae supper/super tail/tale tails/tales taught/thought/taut team/teem than/then
    their/there/they're theirs/there's thorough/through/threw though/thought/through/tough
    throne/thrown tide/tied tired/tried to/too/two toe/tow trail/trial vain/vein vary/very
    wail/whale waist/waste waisted/wasted waisting/wasting wait/weight waive/wave wander/wonder
    wandered/wondered wandering/wondering ware/wear/where/were warn/worn way/weigh ways/weighs
    weak/week weather/whether were/we're which/witch whine/wine who's/whose woman/women
    wood/would worse/worst yoke/yolk your/you're its/it's lets/let's well/we'll an/and
    """.split()
]


def sound_alikes(word: str) -> frozenset[str]:
    """Takes lower case."""
    return _by_word().get(word, frozenset())


@cache
def _by_word() -> dict[str, frozenset[str]]:
    others: dict[str, frozenset[str]] = {}
    for group in SOUND_ALIKES:
        for word in group:
            others[word] = others.get(word, frozenset()) | (set(group) - {word})
    return others
