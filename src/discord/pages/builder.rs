//! The party builder. It stores nothing: each control's custom id holds the party that results from
//! clicking it.

use strum::VariantArray;

use crate::discord::custom_id::{CustomId, LobbyAction};
use crate::discord::encoded_sheet::{EncodedSheet, SCORES};
use crate::discord::page::{Control, Page};
use crate::rules::{Few, Focus, Language, Part, Rules, Sheet};
use crate::service::GameId;
use crate::text::{self, Label, Named, list, sentence};

/// The builder, showing `sheet`. `last` is the party that this person last played.
pub(in crate::discord) fn builder(
    game: GameId,
    rules: Rules,
    sheet: Sheet,
    last: Option<Sheet>,
) -> Page {
    let id = |action| CustomId::Lobby(game, action);
    let build_option =
        |label: String, sheet| Control::new(label, id(LobbyAction::Build(EncodedSheet(sheet))));
    let score_options = |by: i8| {
        rules.scores().filter_map(move |score| {
            let mut next = sheet;
            next.scores[score] += by;
            let (old, new) = (sheet.scores[score], next.scores[score]);
            let label = format!("{}: {old:+} → {new:+}", score.name());
            SCORES
                .contains(&new)
                .then(|| build_option(label, next).detail(text::score(rules, score).detail))
        })
    };
    let perks = rules.perks().map(|perk| {
        let Label { title, detail } = text::perk(perk);
        build_option(title, Sheet { perk, ..sheet }).detail(detail)
    });
    // Focuses and languages matter only to structures.
    let builds = rules.has(Part::Structures);
    let most_focuses = if builds { sheet.class.info(rules).focuses } else { 0 };
    let focuses = focus_sets(most_focuses).into_iter().map(|focuses| {
        let details: Vec<_> = focuses.iter().map(|focus| text::focus(focus).detail).collect();
        build_option(list(focuses.iter().map(Named::name)), Sheet { focuses, ..sheet })
            .detail(details.join(" "))
    });
    let after = Language::VARIANTS.iter().cycle().skip_while(|other| **other != sheet.language);
    let language = after.copied().nth(1).unwrap_or(sheet.language);

    let mut buttons = Vec::new();
    let verdict = match rules.check(&sheet) {
        Ok(()) => {
            buttons
                .push(Control::new("Save", id(LobbyAction::Save(EncodedSheet(sheet)))).success());
            "✅ This party is legal. Nothing changes until you save it.".to_owned()
        }
        Err(limit) => format!("⚠️ **Not legal yet.** {}", sentence(&text::broken_limit(limit))),
    };
    if builds {
        buttons
            .push(build_option(format!("Speak {}", language.name()), Sheet { language, ..sheet }));
    }
    let ready_made = rules.ready_made(sheet.class);
    let last = last.map(|last| rules.without_left_out(last));
    let reset = |label, sheet| Control::new(label, id(LobbyAction::Reset(EncodedSheet(sheet))));
    buttons.push(reset("Ready-made party", ready_made));
    buttons
        .extend(last.filter(|last| *last != ready_made).map(|last| reset("My last party", last)));

    let sum: i8 = sheet.scores.values().sum();
    let positive: i8 = sheet.scores.values().filter(|score| **score > 0).sum();
    Page::titled(format!("Build your {} party", sheet.class.name()))
        .lines(text::sheet(rules, &sheet))
        .text(verdict)
        .lines(text::weak_party_warning(rules, &sheet).map(|warning| format!("⚠️ {warning}")))
        .footer(format!(
            "All scores: {sum:+} of at most {:+}. Positive scores: {positive:+} of at most {:+}.",
            rules.house().score_sum,
            rules.house().positive_score_sum,
        ))
        .menu("Raise a score", score_options(1))
        .menu("Lower a score", score_options(-1))
        .menu("Change the perk", perks)
        .menu("Change the engineering focus", focuses)
        .buttons(buttons)
}

/// Every combination of one to `most` focuses, smallest first.
fn focus_sets(most: usize) -> Vec<Few<Focus>> {
    let all = Focus::VARIANTS;
    let set = |mask: u32| (0..all.len()).filter(move |bit| mask >> bit & 1 == 1).map(|i| all[i]);
    let mut sets: Vec<Few<Focus>> = (1..1 << all.len()).map(|mask| set(mask).collect()).collect();
    sets.retain(|set| set.len() <= most);
    sets.sort_by_key(|set| set.len());
    sets
}
