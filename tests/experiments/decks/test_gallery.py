"""Each card of the gallery is played in a scene, and does what its printed text says."""

import csv
import inspect
import sys
from itertools import dropwhile, takewhile

from experiments.decks.gallery import GALLERY, gallery
from sim.state.codes import Decision, Event
from tests.sim import scene
from tests.sim.scene import (
    BANDAGE,
    DODGE,
    EXORCISM,
    OWN,
    RESUPPLY,
    RITUAL,
    ROULETTE,
    SHOT,
    STATION,
    Scene,
    effect,
)

CELLS = "quand si cible opération quoi valeur durée limite de vers vélocité portée"
MAKERS = {"Personnage": scene.character, "Lieu": scene.place, "Esprit": scene.spirit}
NAMED = {"Effet": scene.effect, "Règle": scene.rule, "Action": scene.action}


def card(name):
    """Its rows as the file has them. Seat 0 gets a Personnage, and a Lieu lies in the centre."""
    table = list(csv.DictReader(GALLERY.read_text("utf-8-sig").splitlines(), delimiter=";", restval=""))
    first, *below = dropwhile(lambda row: row["nom"] != name, table)
    own, kind = [first, *takewhile(lambda row: not row["nom"], below)], first["type"]
    rows = [f"{row['lien']}|" + ";".join(row[cell] for cell in CELLS.split()) for row in own]
    return MAKERS[kind](*rows) if kind in MAKERS else NAMED[kind](*rows, name=name)


def turned(name, *others, **arranged):
    """Seat 0 has turned the Effet."""
    return Scene(card(name), *others, **arranged).turn({0: RITUAL})


def test_each_card_that_fits_has_a_scene():
    source = inspect.getsource(sys.modules[__name__])
    assert [c.name for c in gallery() if c.clauses and f'("{c.name}"' not in source] == []
    assert [c.name for c in gallery() if not c.clauses] == ["Vieille écluse"]


def test_raton_chapardeur():
    for number in range(30):
        s = Scene(card("Raton chapardeur"), card("Chevrotine rouillée"), number=number).turn({1: RITUAL})
        if s.laid:
            break
    s.turn({0: RITUAL}).turn({0: SHOT, 1: SHOT}, shoot={0: 1, 1: 2})
    assert (s.laid, s.hp) == (["Chevrotine rouillée"], [4, 2, 3])


def test_bol_de_gombo():
    assert turned("Bol de gombo", hp=[1, 1, 1]).hp == [3, 1, 1]


def test_bulle_de_soufre():
    struck = set()
    for number in range(25):
        s = Scene(card("Bulle de soufre"), at=[0, 1, 1], number=number)
        before = s.hand_sizes
        place = s.turn({0: RITUAL}).told(Event.PLACE_DRAWN)
        lost = [4 - hp for hp in s.hp]
        assert (len(place), lost[1]) == (1, lost[2])
        assert lost == [at == place[0][1] for at in s.at]
        assert s.hand_sizes[1:] == [size - lost[1] for size in before[1:]]
        struck.add(lost[1])
    assert struck == {0, 1}


def test_cargaison_echouee():
    s = turned("Cargaison échouée")
    drawn = s.over(4, lambda s: len(s.told(Event.DRAWS)), {1: RESUPPLY})
    assert drawn == [drawn[3] + 1] * 3 + [drawn[3]]


def test_rails_arraches():
    for laid, ending in ((True, None), (False, 1)):
        s = Scene(card("Rails arrachés"), at=[0, STATION, 2], lair=0).turn({0: RITUAL} if laid else {})
        s.having(spirit_hp=0, holder=1).turn().turn()
        assert (s.ending and s.ending[1]) == ending


def test_tromblon_du_passeur():
    assert turned("Tromblon du passeur", at=[0, 0, 0, 1]).turn({0: SHOT}, shoot=1).hp == [4, 3, 3, 4]


def test_effigie_de_cire():
    seen = set()
    for number in range(30):
        s = Scene(card("Effigie de cire"), at=[0, 1, 8], number=number).turn({0: RITUAL}, choose=2)
        [(_, die)] = s.told(Event.ROLLS)
        assert s.hp == ([4, 4, 2] if die <= 4 else [2, 4, 4])
        seen.add(die)
    assert len(seen) == 6


def test_meche_courte():
    s = Scene(card("Mèche courte")).piles([DODGE, DODGE, SHOT, DODGE]).turn({0: RITUAL})
    assert s.over(3, lambda s: (s.hp, len(s.laid))) == [([4, 4, 4], 1), ([4, 4, 2], 0), ([4, 4, 2], 0)]


def test_meute_de_noyes():
    s = Scene(card("Meute de noyés"), at=[0, 1, 2, 3]).holding(1, SHOT).holding(2, SHOT).holding(3, DODGE)
    s.turn({0: RITUAL}, option={1: 1, 2: 2})
    assert (s.hp, s.hand_sizes[1:], s.seats_asked(Decision.OPTION)) == ([4, 4, 3, 3], [0, 1, 1], [1, 2])


def test_treve_des_cloches():
    s = turned("Trêve des cloches").holding(1, SHOT, ROULETTE, DODGE, DODGE, BANDAGE)
    offered = s.over(2, lambda s: s.asked(Decision.PLAY), {1: DODGE})
    assert offered == [[(1, [DODGE, BANDAGE])], [(1, [SHOT, ROULETTE, DODGE, BANDAGE])]]


def test_denier_brulant():
    s = turned("Denier brûlant")
    assert [s.hp, s.turn().hp] == [[3, 4, 4], [3, 3, 4]]


def test_chevrotine_rouillee():
    assert turned("Chevrotine rouillée").turn({0: SHOT, 1: SHOT}, shoot={0: 1, 1: 0}).hp == [3, 2, 4]


def test_piege_a_loutre():
    s = Scene(card("Piège à loutre")).turn({0: RITUAL}, choose=1)
    assert s.over(2, lambda s: s.told(Event.RESOLVES), {1: DODGE}) == [[], [(1, DODGE)]]


def test_tafia_de_contrebande():
    s = turned("Tafia de contrebande", hp=[2, 2, 2]).turn({1: RESUPPLY, 2: RESUPPLY}, option={1: 1, 2: 0})
    assert (s.hp, {seat for seat, _ in s.told(Event.DRAWS)}) == ([2, 3, 2], {2})


def test_plastron_de_tole():
    s = turned("Plastron de tôle").piles([DODGE, SHOT, SHOT])
    assert s.over(2, lambda s: s.hp[0], {1: SHOT}, shoot=0) == [4, 3]


def test_cape_de_mousse():
    s = turned("Cape de mousse", at=[0, 1, 0, 1]).turn({1: SHOT, 2: SHOT}, shoot=3)
    assert dict(s.asked(Decision.SHOOT)) == {1: [2, 3], 2: [0, 1, 3]}


def test_troc_au_debarcadere():
    s = Scene(card("Troc au débarcadère")).holding(1, SHOT, SHOT, SHOT).holding(2, SHOT)
    s.piles([BANDAGE] * 9).turn({0: RITUAL}, number={0: 0, 1: 2, 2: 0})
    assert (s.hand(1), s.hand(2)) == ([SHOT, BANDAGE, BANDAGE], [SHOT])


def test_veines_noires():
    s = turned("Veines noires")
    assert s.over(3, lambda s: (s.hp[0], len(s.laid))) == [(4, 1), (2, 0), (2, 0)]


def test_poids_du_plomb():
    s = Scene(card("Poids du plomb")).holding(0, SHOT, SHOT, DODGE).turn({0: RITUAL})
    assert (s.hp, s.table.known[0, SHOT], s.table.known[0, DODGE]) == ([2, 4, 4], 2, 1)


def test_l_oeil_dans_le_ciel():
    s, cards = turned("L'Œil dans le ciel"), {0: DODGE, 1: BANDAGE, 2: DODGE}
    assert s.over(2, lambda s: s.told(Event.COMMITS), cards) == [[(1, BANDAGE), (2, DODGE), (0, DODGE)], []]


def test_ronde_des_pendus():
    s = Scene(card("Ronde des pendus")).holding(0, DODGE, DODGE).holding(1, DODGE).holding(2, DODGE, DODGE)
    s.turn({0: RITUAL}, option=1)
    assert (s.hp, s.hand_sizes) == ([4, 2, 4], [0, 0, 1])


def test_maree_du_void():
    s = Scene(card("Marée du Void"), scene.spirit("furie;;victimes;pv;;-1"), hp=[3, 9, 3])
    before = s.table.spirit_hp
    assert (s.turn({0: RITUAL}).hp, s.table.spirit_hp) == ([3, 7, 3], before + 2)  # with the turn's own Furie
    dead = Scene(card("Marée du Void"), scene.spirit("furie;;victimes;pv;;-1"), lair=5)
    assert (dead.having(spirit_hp=0).turn({0: RITUAL}).hp, dead.table.spirit_hp) == ([4, 4, 4], 0)


def test_manbo_celestine():
    pair = effect(";;moi;points;;1", name="Un"), effect(";;moi;points;;2", name="Deux")
    scenes = [Scene(card("Manbo Célestine"), *pair).turn({0: RITUAL}, pick=n) for n in (0, 1)]
    assert sorted(s.points[0] for s in scenes) == [1, 2]
    assert [len(s.told(Event.ANATHEMA)) for s in scenes] == [1, 1]


def test_ines_la_saltimbanque():
    for takes, hp, left in ((1, 4, 1), (0, 3, 3)):
        s = Scene(card("Inès la Saltimbanque")).holding(0, BANDAGE, BANDAGE, BANDAGE)
        s.turn({1: SHOT}, shoot=0, option=takes)
        assert (s.hp[0], s.hand_sizes[0]) == (hp, left)


def test_petite_evangeline():
    s = Scene(card("Petite Évangéline"), hp=[1, 4, 4])
    assert [s.turn(option=0).hp[0], s.turn(option=1).hp[0]] == [1, 4]
    assert s.having(hp=[1]).turn(option=1).hp[0] == 1


def test_barnabe_bonne_chair():
    s = Scene(card("Barnabé Bonne-chair"), hp=[1, 1, 1], at=[0, 0, 0])
    assert s.turn({1: BANDAGE, 0: BANDAGE}, heal={1: 0, 0: 2}).hp == [3, 1, 2]


def test_silas_l_anguille():
    assert Scene(card("Silas l'Anguille"), at=[4, 0, 1]).turn({1: SHOT, 2: SHOT}, shoot=0).hp[0] == 3
    assert Scene(card("Silas l'Anguille"), at=[4, 0, 1]).turn({1: SHOT}, shoot=0).hp[0] == 4


def test_lisette_sans_le_sou():
    sizes = [Scene(card("Lisette Sans-le-sou")).holding(0, *[SHOT] * n).turn().hand_sizes[0] for n in (1, 2)]
    assert sizes == [3, 2]


def test_gros_honore():
    s = Scene(card("Gros Honoré")).holding(0, DODGE, BANDAGE, SHOT).turn({0: BANDAGE}, heal=0)
    assert (s.hp, s.asked(Decision.PLAY)) == ([6, 4, 4], [(0, [SHOT, BANDAGE])])


def test_aglae_des_echasses():
    moves = dict(Scene(card("Aglaé des Échasses"), at=[0, 0, 2]).turn().asked(Decision.MOVE))
    assert (moves[0], moves[1]) == ([0, 1, 3, 4], [0, 1, 3])


def test_ulysse_deux_fois_ne():
    s = Scene(card("Ulysse Deux-fois-né"), hp=[1, 4, 4]).holding(0, SHOT, BANDAGE, RESUPPLY)
    assert (s.turn({1: SHOT}, shoot=0).hp[0], s.hand(0)) == (1, [RESUPPLY])
    assert s.turn({1: SHOT}, shoot=0).living == [1, 2]


def test_balthazar_le_ranconneur():
    for takes, hp, hand in ((1, 4, [BANDAGE, BANDAGE]), (0, 3, [])):
        s = Scene(card("Balthazar le Rançonneur")).holding(0).holding(1, BANDAGE, BANDAGE, BANDAGE)
        assert (s.turn({0: SHOT}, shoot=1, option=takes).hp[1], s.hand(0)) == (hp, hand)


def test_la_sans_visage():
    mighty = scene.character("permanent;;moi;modifier;dégâts(Tir);1").replace("Héros", "Brute")
    for number in range(60):
        s = Scene(card("La Sans-visage"), mighty, number=number)
        if [s.table.character[n] >= 0 and s.name(s.table.character[n]) for n in (0, 1)] == ["Héros", "Brute"]:
            break
    assert s.turn({0: SHOT}, choose=1, shoot=1).hp == [4, 2, 4]
    assert s.having(position=[0, 8, 1]).turn({0: SHOT}, choose=2, shoot=2).hp == [4, 2, 3]


def test_papa_linceul():
    assert Scene(card("Papa Linceul"), hp=[1, 4, 1]).turn({1: SHOT}, shoot=2).hp[0] == 3


def test_achille_oeil_de_verre():
    for spare, hp in (([DODGE], 4), ([], 3)):
        s = Scene(card("Achille Œil-de-verre")).holding(1, DODGE, *spare)
        assert (s.turn({0: SHOT, 1: DODGE}, shoot=1, option=1).hp[1], s.hand(1)) == (hp, [])


def test_soeur_perpetue():
    for seat, damage in ((0, 1), (1, 0)):
        s = Scene(card("Sœur Perpétue"), at=[0, 0, 2], lair=4)
        assert s.table.spirit_hp - s.turn({seat: EXORCISM}).table.spirit_hp == damage


def test_basile_le_bokor():
    for takes, hp in ((1, [4, 2, 3]), (0, [3, 3, 3])):
        s = Scene(card("Basile le Bokor"), scene.spirit("furie;;victimes;pv;;-1"), hp=[4, 3, 3], lair=4)
        assert s.turn(option=takes, choose=1).hp == hp


def test_ti_jean_doigts_de_fee():
    def supplied(takes):
        s = Scene(card("Ti-Jean Doigts-de-fée")).holding(0).holding(1, BANDAGE).piles([SHOT] * 9)
        return [kind for kind in s.turn({0: RESUPPLY}, option=takes, choose=1).hand(0) if kind != RESUPPLY]

    assert supplied(1) == [*supplied(0)[1:], BANDAGE]


def test_odalie_l_eclaireuse():
    s = Scene(card("Odalie l'Éclaireuse")).holding(0).piles([SHOT] * 9).turn({0: RESUPPLY})
    assert (s.hand(0).count(SHOT), s.table.pile_size, s.table.ordered) == (2, 7, 1)
    assert [s.game.seats[seat].seen[0] for seat in (0, 1)] == [SHOT, -1]


def test_firmin_l_ecorche():
    for hp, drawn in ((4, 1), (1, 4)):
        assert (
            len(Scene(card("Firmin l'Écorché"), hp=[hp, 4, 4]).turn({0: RESUPPLY}).told(Event.DRAWS)) == drawn
        )


def test_peristyle():
    s = Scene(card("Péristyle"), at=[4, 1, 2]).holding(0, SHOT, DODGE, BANDAGE)
    s.turn({0: BANDAGE, 1: SHOT}, shoot=0)
    assert (s.hp[0], dict(s.asked(Decision.PLAY))[0]) == (4, [DODGE, BANDAGE])


def test_ancien_bagne():
    s = Scene(card("Ancien bagne"), at=[4, 4, 2]).holding(0, SHOT).holding(1, SHOT)
    s.turn(move={0: 1, 1: 1}, option={0: 1, 1: 0})
    assert (s.at, s.hand_sizes[:2]) == ([1, 4, 2], [0, 1])


def test_remous_noir():
    s = Scene(card("Remous noir"))
    assert s.turn(move={1: 4}).at == [0, 4, 2]
    for number in range(40):
        s = Scene(card("Remous noir"), arranged=False, number=number)
        if s.name(s.table.places[1]) == "Ici":
            break
    assert s.having(position=[0, 2, 2]).turn(move={0: 1}).at == [4, 2, 2]


def test_oratoire_des_loas():
    assert Scene(card("Oratoire des Loas"), at=[4, 1, 4], hp=[2, 2, 2]).turn(move={1: 4, 2: 5}).hp == [
        3,
        3,
        2,
    ]


def test_passerelle_aux_alligators():
    assert Scene(card("Passerelle aux alligators"), at=[4, 1, 2]).turn(move={1: 4}).hp == [3, 4, 4]


def test_cache_du_trappeur():
    s = Scene(card("Cache du trappeur"), at=[4, 1, 2]).turn(move={1: 4})
    assert [seat for seat, _ in s.told(Event.DRAWS)] == [1]


def test_reglement_de_comptes():
    for mine, theirs, hp in ((1, 1, [4, 3, 4]), (1, 2, [3, 4, 4]), (0, 0, [4, 3, 4])):
        s = Scene(card("Règlement de comptes")).holding(0, *[SHOT] * mine).holding(1, *[SHOT] * theirs)
        assert (s.turn({0: OWN}, choose=1, option=1).hp, s.hand_sizes[:2]) == (hp, [0, 0])


def test_appat():
    s = Scene(card("Appât"), scene.spirit("furie;;victimes;pv;;-1"), hp=[3, 2, 4], lair=4)
    s.turn({0: OWN}, choose=1)
    assert s.hp == [3, 2, 3]  # this turn's Furie came before the card
    assert s.having(hp=[3, 3, 4]).over(2, lambda s: s.hp) == [[3, 2, 4], [3, 2, 3]]


def test_tir():
    assert Scene(card("Tir"), at=[0, 0, 1]).turn({0: SHOT, 2: SHOT}, shoot={0: 1, 2: 0}).hp == [3, 2, 4]


def test_bourrade():
    s = Scene(card("Bourrade"), at=[4, 4, 1], lair=4)
    before = s.table.spirit_hp
    s.turn({0: OWN, 1: EXORCISM}, place=5)
    assert (s.at, s.table.spirit_hp, s.asked(Decision.PLACE)) == ([4, 5, 1], before, [(0, [1, 3, 5, 7])])


def test_exorcisme():
    for hp, damage in ((1, 2), (2, 1)):
        s = Scene(card("Exorcisme"), hp=[hp, 4, 4], lair=0)
        assert s.table.spirit_hp - s.turn({0: EXORCISM}).table.spirit_hp == damage


def test_coup_de_longueur():
    for pays, reply, hp in ((1, {}, 3), (0, {}, 4), (1, {2: DODGE}, 4)):
        s = Scene(card("Coup de longueur"), at=[0, 1, 8]).holding(0, BANDAGE)
        assert (s.turn({0: OWN} | reply, option=pays, choose=2).hp[2], s.hand_sizes[0]) == (hp, 1 - pays)


def test_guet():
    s = Scene(card("Guet")).holding(0).holding(1, SHOT, SHOT)
    s.table.known[:] = 0
    s.turn({0: OWN}, choose=1)
    assert [s.game.seats[seat].known[1, SHOT] for seat in (0, 2)] == [2, 0]
    assert (s.table.known[1, SHOT], s.hand_sizes[0]) == (0, 1)


def test_nouelierre():
    s = Scene(card("Nouelierre"), hp=[3, 4, 3], lair=0).having(spirit_hp=1).turn({0: EXORCISM})
    assert s.seats_asked(Decision.MOVE) == [0, 2]
    assert (s.turn({0: SHOT}, shoot=1).hp[1], len(s.seats_asked(Decision.MOVE))) == (2, 3)


def test_crachesort():
    s = Scene(card("Crachesort"), effect("fin_tour;;moi;points;;1", copies=3), hp=[3, 4, 3], lair=0).turn()
    assert (s.points, s.told(Event.ANATHEMA)) == ([0, 1, 0], [])
    assert len(s.having(spirit_hp=1).turn({0: EXORCISM}, number=1).laid) == 1


def test_pourrisouffle():
    s = Scene(card("Pourrisouffle"), hp=[9, 1, 1], lair=0)
    assert s.over(5, lambda s: s.hp[0]) == [9, 9, 7, 7, 7]
    s.having(spirit_hp=1, hp=[2, 3, 1]).turn({0: EXORCISM})
    assert (len(s.told(Event.DRAWS)), s.table.markers.sum()) == (3, 1)


def test_bras_fatigues():
    s = Scene(card("Bras fatigués"), hp=[2, 4, 4]).holding(0, *[SHOT] * 4, RESUPPLY).holding(1, SHOT).turn()
    assert (s.hand(0), s.hand(1)) == ([SHOT, SHOT, RESUPPLY], [SHOT])


def test_garrot_de_fortune():
    for hand, living in (([BANDAGE], [0, 1, 2]), ([SHOT], [0, 1])):
        s = Scene(card("Garrot de fortune"), hp=[4, 4, 1]).holding(2, *hand)
        assert (s.turn({1: SHOT}, shoot=2, option=1).living, s.hand(2)) == (living, [])


def test_la_corruption_gagne():
    assert Scene(card("La Corruption gagne")).over(16, lambda s: s.hp[2])[13:] == [4, 3, 2]
