//! The custom ids that version 0.1.0 posted. They are still on messages, so each must keep its
//! meaning. Add to these lists, but never change a literal.

use enum_map::EnumMap;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::json;

use super::custom_id::{CustomId, Fingerprint, LobbyAction, OpenPage, PlayAction, UserAction};
use super::encoded_sheet::EncodedSheet;
use crate::ai::Level;
use crate::rules::{
    Aim, Ambush, Attack, Card, Cast, Choice, Class, Dice, Focus, Format, Game, Language, Letter,
    Meta, NightAction, Order, Perk, Policy, Rules, Seat, Sheet, Spell, Stance,
};
use crate::service::{Decision, GameId, Notify};
use crate::text;

const GAME: GameId = GameId(7);
const DECISION: Decision = Decision(9);

const SPARKED_STEPS: Choice = Choice::Cast(Cast {
    spell: Spell::PreciseMovement,
    by: Letter::A,
    aim: Aim::Steps(3),
    meta: Some(Meta::SparkOfIntelligence),
    bonus: true,
});

/// Checks both directions: `posted` parses to `meaning`, and `meaning` is written as `posted`.
#[track_caller]
fn assert_id(posted: &str, meaning: CustomId) {
    assert_eq!(posted.parse().ok(), Some(meaning), "{posted}");
    assert_eq!(meaning.to_string(), posted);
}

/// Checks that each of the space-separated `names` is a value of `T`, whose variant has that name.
#[track_caller]
fn assert_names<T: Serialize + DeserializeOwned + std::fmt::Debug>(names: &str) {
    for name in names.split_whitespace() {
        let value: T = serde_json::from_value(json!(name)).expect(name);
        assert_eq!(json!(value), name);
        assert_eq!(format!("{value:?}").to_lowercase(), name.replace('-', ""));
    }
}

fn engineer() -> Sheet {
    Sheet {
        class: Class::Engineer,
        scores: EnumMap::from_array([0, 2, 0, 0, 1, 0, 2, 1, -2, -1]),
        perk: Perk::Overtime,
        focuses: [Focus::IncreasedEffectiveness, Focus::IncreasedArmor].into_iter().collect(),
        language: Language::Common,
    }
}

fn punch() -> Choice {
    let target = serde_json::from_value(json!({ "piece": ["yellow", "A"] })).unwrap();
    Choice::Attack { by: Letter::D, with: Attack::Punch, target }
}

#[test]
fn lobby_ids_keep_their_meaning() {
    let party = EncodedSheet(engineer());
    for (posted, action) in [
        (r#"{"lobby":[7,"join"]}"#, LobbyAction::Join),
        (r#"{"lobby":[7,"leave"]}"#, LobbyAction::Leave),
        (r#"{"lobby":[7,{"class":"witch"}]}"#, LobbyAction::Class(Class::Witch)),
        (r#"{"lobby":[7,"builder"]}"#, LobbyAction::Builder),
        (r#"{"lobby":[7,{"build":"624223243010010"}]}"#, LobbyAction::Build(party)),
        (r#"{"lobby":[7,{"reset":"624223243010010"}]}"#, LobbyAction::Reset(party)),
        (r#"{"lobby":[7,{"save":"624223243010010"}]}"#, LobbyAction::Save(party)),
        (r#"{"lobby":[7,"add-computer"]}"#, LobbyAction::AddComputer),
        (r#"{"lobby":[7,{"computer":null}]}"#, LobbyAction::Computer(None)),
        (r#"{"lobby":[7,{"computer":2}]}"#, LobbyAction::Computer(Some(2))),
        (
            r#"{"lobby":[7,{"computer-level":[1,"hard"]}]}"#,
            LobbyAction::ComputerLevel(1, Level::Hard),
        ),
        (
            r#"{"lobby":[7,{"computer-class":[1,"thief"]}]}"#,
            LobbyAction::ComputerClass(1, Class::Thief),
        ),
        (r#"{"lobby":[7,{"remove-computer":[1,3]}]}"#, LobbyAction::RemoveComputer(1, 3)),
        (r#"{"lobby":[7,"start"]}"#, LobbyAction::Start),
        (r#"{"lobby":[7,"cancel"]}"#, LobbyAction::Cancel),
        (r#"{"lobby":[7,"rematch"]}"#, LobbyAction::Rematch),
    ] {
        assert_id(posted, CustomId::Lobby(GAME, action));
    }
}

#[test]
fn play_ids_keep_their_meaning() {
    let roll = Fingerprint::of(&Choice::Roll);
    let dodge = Fingerprint::of(&Choice::Stance(Stance::Dodge));
    for (posted, action) in [
        (r#"{"play":[7,{"choose":[9,13934622515106727604]}]}"#, PlayAction::Choose(DECISION, roll)),
        (
            r#"{"play":[7,{"choose-and-roll":[9,15012978971966051576]}]}"#,
            PlayAction::ChooseAndRoll(DECISION, dodge),
        ),
        (r#"{"play":[7,{"undo":9}]}"#, PlayAction::Undo(DECISION)),
        (r#"{"play":[7,{"delegate":9}]}"#, PlayAction::Delegate(DECISION)),
        (r#"{"play":[7,{"order":["tank","hunt"]}]}"#, PlayAction::Order(Order::Tank, Policy::Hunt)),
        (r#"{"play":[7,{"away":true}]}"#, PlayAction::Away(true)),
        (r#"{"play":[7,{"claim":"red"}]}"#, PlayAction::Claim(Seat::Red)),
        (r#"{"play":[7,"resend"]}"#, PlayAction::Resend),
        (r#"{"play":[7,"resign"]}"#, PlayAction::Resign),
        (r#"{"play":[7,"end"]}"#, PlayAction::End),
    ] {
        assert_id(posted, CustomId::Play(GAME, action));
    }
}

#[test]
fn ids_that_open_a_page_keep_their_meaning() {
    let card = |card: Card| OpenPage::Card(card);
    for (posted, page) in [
        (r#"{"look":[7,"act"]}"#, OpenPage::Act),
        (
            r#"{"look":[7,{"branch":3628686455293484694}]}"#,
            OpenPage::Branch(Fingerprint::of(&["Cast"])),
        ),
        (r#"{"look":[7,{"card":"fireball"}]}"#, card(Spell::Fireball.into())),
        (r#"{"look":[7,{"card":"quickened-spell"}]}"#, card(Meta::QuickenedSpell.into())),
        (r#"{"look":[7,"hint"]}"#, OpenPage::Hint),
        (r#"{"look":[7,"hand"]}"#, OpenPage::Hand),
        (r#"{"look":[7,"more"]}"#, OpenPage::More),
        (r#"{"look":[7,"board"]}"#, OpenPage::Board),
        (r#"{"look":[7,{"party":null}]}"#, OpenPage::Party(None)),
        (r#"{"look":[7,{"party":"blue"}]}"#, OpenPage::Party(Some(Seat::Blue))),
        (r#"{"look":[7,{"orders":null}]}"#, OpenPage::Orders(None)),
        (r#"{"look":[7,{"orders":"holy-idol"}]}"#, OpenPage::Orders(Some(Order::HolyIdol))),
        (r#"{"look":[7,"recap"]}"#, OpenPage::Recap),
        (r#"{"look":[7,{"log":null}]}"#, OpenPage::Log(None)),
        (r#"{"look":[7,{"log":0}]}"#, OpenPage::Log(Some(0))),
        (r#"{"look":[7,"replay"]}"#, OpenPage::Replay),
        (r#"{"look":[7,"resign"]}"#, OpenPage::Resign),
    ] {
        assert_id(posted, CustomId::Open(GAME, page));
    }
}

#[test]
fn ids_without_a_game_keep_their_meaning() {
    for (posted, action) in [
        (r#"{"own":"help"}"#, UserAction::Help),
        (r#"{"own":"practice"}"#, UserAction::Practice),
        (r#"{"own":"settings"}"#, UserAction::Settings),
        (r#"{"own":{"notify":"dm"}}"#, UserAction::Notify(Notify::Dm)),
        (r#"{"own":{"tips":false}}"#, UserAction::Tips(false)),
        (r#"{"own":"forget"}"#, UserAction::Forget),
        (r#"{"own":"dismiss"}"#, UserAction::Dismiss),
    ] {
        assert_id(posted, CustomId::User(action));
    }
}

#[test]
fn topic_ids_still_name_a_topic() {
    for (posted, name) in [
        (r#"{"own":{"topic":12992658413573973682}}"#, "Legend"),
        (r#"{"own":{"topic":14964042938795100022}}"#, "How to win"),
        (r#"{"own":{"topic":12124093899220497016}}"#, "Wizard"),
        (r#"{"own":{"topic":14331985921083060198}}"#, "Arise, the Phantom King"),
        (r#"{"own":{"topic":17449078194203455380}}"#, "Work Bench"),
    ] {
        let topic =
            text::topics(Rules::newest()).iter().find(|topic| topic.name == name).expect(name);
        assert_id(posted, CustomId::User(UserAction::Topic(Fingerprint::of(&topic.name))));
    }
}

#[test]
fn choices_keep_their_fingerprints() {
    let plain_cast =
        Cast { spell: Spell::Fauna, by: Letter::B, aim: Aim::Own, meta: None, bonus: false };
    for (posted, choice) in [
        ("10087417585728089712", Choice::Move(Letter::B)),
        ("1232724985315837451", Choice::Ambush(Ambush::Complex)),
        ("11999083578298041937", Choice::Accept),
        ("6225088072567757921", Choice::Decline),
        ("7721317437337688722", Choice::Night(NightAction::Sleep)),
        ("1234239052342487326", punch()),
        ("1074596916429188745", Choice::Cast(plain_cast)),
        ("441602629233564079", SPARKED_STEPS),
    ] {
        assert_eq!(json!(Fingerprint::of(&choice)).to_string(), posted, "{choice:?}");
    }
}

#[test]
fn menu_branches_keep_their_fingerprints() {
    let sheets = [engineer(); 2];
    let (game, _) = Game::new(Format::Quick, &sheets, Dice::seeded(0)).unwrap();
    // Each row has a choice, and how many parts of its path lead to the branch.
    for (posted, choice, depth) in [
        ("14583881510317394573", punch(), 1),
        ("2823633536078014938", Choice::Stance(Stance::Dodge), 1),
        ("13185920573072685430", Choice::Discard(Spell::Fireball.into()), 2),
        ("17507197928243761706", SPARKED_STEPS, 2),
        ("8929333246333665064", SPARKED_STEPS, 5),
    ] {
        let path = text::path(game.view(Seat::Red), choice);
        assert_eq!(json!(Fingerprint::of(&&path[..depth])).to_string(), posted, "{path:?}");
    }
}

#[test]
fn the_digits_of_an_encoded_party_keep_their_meaning() {
    use Class::{Archer, Druid, Soldier, Thief, Witch, Wizard};
    use Focus::{IncreasedArmor, IncreasedEffectiveness, IncreasedFortitude};
    for (posted, class, perk, language, focus) in [
        ("02422324301010", Archer, Perk::Overtime, Language::Runic, IncreasedArmor),
        ("12422324301121", Soldier, Perk::Athletic, Language::Sylvan, IncreasedEffectiveness),
        ("22422324301202", Thief, Perk::MagicMind, Language::Common, IncreasedFortitude),
        ("32422324301000", Wizard, Perk::Overtime, Language::Common, IncreasedArmor),
        ("42422324301000", Druid, Perk::Overtime, Language::Common, IncreasedArmor),
        ("52422324301000", Witch, Perk::Overtime, Language::Common, IncreasedArmor),
    ] {
        let focuses = [focus].into_iter().collect();
        let party = EncodedSheet(Sheet { class, perk, language, focuses, ..engineer() });
        assert_eq!(serde_json::from_value(json!(posted)).ok(), Some(party));
        assert_eq!(json!(party), posted);
    }
}

#[test]
fn the_values_inside_ids_keep_their_names() {
    assert_names::<Class>("archer soldier thief wizard druid witch engineer");
    assert_names::<Level>("random easy normal hard");
    assert_names::<Seat>("red green yellow blue");
    assert_names::<Notify>("channel dm neither");
    assert_names::<Policy>("sensible always never ask guard hunt oldest rizz ambush");
    assert_names::<Meta>("increased-power maintaining-focus quickened-spell spark-of-intelligence");
    assert_names::<Order>(
        "tackle opportunity-attack retaliation counter-punch recover follow-up athletic \
         avoid-ambush counterspell shield revenge tank holy-idol creatures mind-reader \
         deck-reset night",
    );
    assert_names::<Spell>(
        "explosive-warp magic-missile fireball splash vine-whip wind-charge double-step \
         precise-movement spell-of-speed wings-of-icarus heal-ailments healing-remarks \
         parasite special-blessings curse-of-the-initiate curse-of-the-stable \
         forced-polymorph mass-hex hypnotize mind-break mind-reader terrify avoid-ambush \
         counterspell revenge shield arise-the-phantom-king bonfire fauna \
         summoning-simulacrum",
    );
}
