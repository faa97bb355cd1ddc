//! An operator's slip never shows a secret, or starts quietly on the wrong data. [`run`] fails any
//! test whose output holds the token.

use std::fs;

use tempfile::TempDir;

use super::config::{EXAMPLE, TOKEN, check, run, setting};

const DATABASE: &[u8] = include_bytes!("../../src/service/tests/formats/format-1.db");
const WITH_TOKEN: [(&str, &str); 1] = [("DISCORD_TOKEN", TOKEN)];

/// A folder that holds an `etc` folder and these files.
fn folder_with(files: &[(&str, &[u8])]) -> TempDir {
    let folder = TempDir::new().unwrap();
    fs::create_dir(folder.path().join("etc")).unwrap();
    for (name, bytes) in files {
        fs::write(folder.path().join(name), bytes).unwrap();
    }
    folder
}

fn check_variable(name: &str, value: &str) -> Result<String, String> {
    check("", &[("DISCORD_TOKEN", TOKEN), (name, value)])
}

#[test]
fn a_token_under_any_other_setting_is_refused_by_name() {
    let keys = EXAMPLE.lines().filter_map(|line| line.strip_prefix('#')?.split_once(" = "));
    let keys: Vec<_> = keys.map(|(key, _)| key).filter(|key| *key != "token").collect();
    assert!(keys.contains(&"token_file") && keys.contains(&"database"));
    for key in keys {
        assert!(check(format!("{key} = 'Bot {TOKEN}'"), &[]).unwrap_err().contains(key), "{key}");
    }
    let error = check("", &[("DISCORD_TOKEN_FILE", TOKEN)]).unwrap_err();
    assert!(error.contains("DISCORD_TOKEN_FILE"), "{error}");
}

#[test]
fn a_secret_in_any_other_place_is_not_shown() {
    assert!(check("token_file = 'half.a.secret'", &[]).unwrap_err().contains("token_file"));
    for file in [TOKEN.to_owned(), format!("'{TOKEN}' = 1"), format!("[{TOKEN}]")] {
        check(file, &[]).unwrap_err();
    }
    let folder = folder_with(&[]);
    for args in
        [&[TOKEN][..], &["--token", TOKEN], &["check", "--config", TOKEN], &["backup", TOKEN]]
    {
        run(&folder, args, &[]).unwrap_err();
    }
    let proxy = check_variable("LUDO_DISCORD_API_URL", "http://me:secret@127.0.0.1:1").unwrap();
    assert_eq!(setting(&proxy, "discord_api_url"), "http://127.0.0.1:1");
    check_variable("LUDO_DISCORD_API_URL", "me:secret@proxy").unwrap_err();
}

#[test]
fn uncommenting_the_examples_database_changes_nothing() {
    let file = EXAMPLE.replace("\n#database = ", "\ndatabase = ");
    let folder = folder_with(&[("etc/x.toml", file.as_bytes()), ("ludo.db", DATABASE)]);
    let printed = run(&folder, &["check", "--config", "etc/x.toml"], &WITH_TOKEN).unwrap();
    assert_eq!(setting(&printed, "database"), "ludo.db");
    assert!(!printed.contains("warning"), "{printed}");
}

#[test]
fn a_new_database_is_refused_if_the_same_name_in_the_other_folder_holds_one() {
    for (file, existing) in [("database = 'ludo.db'", "ludo.db"), ("", "etc/ludo.db")] {
        let folder = folder_with(&[("etc/x.toml", file.as_bytes()), (existing, DATABASE)]);
        for args in [&["--config", "etc/x.toml"][..], &["check", "--config", "etc/x.toml"]] {
            let error = run(&folder, args, &[]).unwrap_err();
            assert!(error.contains("would be a new database") && error.contains("etc/ludo.db"));
        }
    }
}

#[test]
fn a_second_database_nearby_gets_a_warning() {
    let file = ("etc/x.toml", "database = 'ludo.db'".as_bytes());
    let folder = folder_with(&[file, ("ludo.db", DATABASE), ("etc/ludo.db", DATABASE)]);
    let both = run(&folder, &["check", "--config", "etc/x.toml"], &WITH_TOKEN).unwrap();
    assert!(both.contains("warning: the database is"), "{both}");
    let typo = run(&folder, &["check"], &[WITH_TOKEN[0], ("LUDO_DATABASE", "lduo.db")]).unwrap();
    assert!(typo.contains("although there is one at"), "{typo}");
}

#[test]
fn check_refuses_a_file_that_the_bot_could_not_use_and_changes_none() {
    let garbage = "not a database. ".repeat(100);
    let cut_short = &DATABASE[..DATABASE.len() / 2];
    for (bytes, is_usable) in [(garbage.as_bytes(), false), (cut_short, false), (DATABASE, true)] {
        let folder = folder_with(&[("ludo.db", bytes)]);
        assert_eq!(run(&folder, &["check"], &WITH_TOKEN).is_ok(), is_usable);
        assert_eq!(fs::read(folder.path().join("ludo.db")).unwrap(), bytes);
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 2);
    }
    let error = check_variable("LUDO_DATABASE", "config.toml/ludo.db").unwrap_err();
    assert!(error.contains("not a folder"), "{error}");
}

#[test]
fn a_mistyped_variable_gets_a_warning_that_names_the_right_one() {
    for (typed, meant) in [
        ("LUDO_DATABSE", "LUDO_DATABASE"),
        ("LUDO_DATABASE ", "LUDO_DATABASE"),
        ("\u{feff}LUDO_DATABASE", "LUDO_DATABASE"),
        ("ludo_log_level", "LUDO_LOG_LEVEL"),
        ("LUDO_TOKEN", "DISCORD_TOKEN"),
        ("DISCORD_TOKN", "DISCORD_TOKEN"),
    ] {
        let printed = check_variable(typed, "secret").unwrap();
        assert!(printed.contains(&format!("did you mean {meant}?")), "{typed}: {printed}");
    }
    for unrelated in ["DATABASE_URL", "DISCORD_WEBHOOK", "LUDO_TEST_SEED"] {
        assert!(!check_variable(unrelated, "1").unwrap().contains("warning"), "{unrelated}");
    }
}

#[test]
fn a_value_from_an_env_file_loses_its_quotes_and_padding() {
    for (key, value) in
        [("database", "my games.db"), ("games_per_server", "7"), ("log_level", "warn")]
    {
        for passed in [format!("\"{value}\""), format!("'{value}'\r"), format!(" {value} ")] {
            let printed = check_variable(&format!("LUDO_{}", key.to_uppercase()), &passed).unwrap();
            assert_eq!(setting(&printed, key), value);
        }
    }
    let empty = check_variable("LUDO_METRICS_ADDRESS", "\"\"").unwrap();
    assert_eq!(setting(&empty, "metrics_address"), "off");
}

#[test]
fn a_value_that_was_not_meant_as_it_arrived_is_refused_by_name() {
    let paths = [
        "a.db # ours",
        "\"a.db\" # ours",
        "\"a.db",
        "$HOME/a.db",
        "sqlite://a.db",
        ":memory:",
        "data/",
    ];
    let others = [
        ("LUDO_LOG_LEVEL", "warn # quiet"),
        ("LUDO_DISCORD_API_URL", "http://127.0.0.1:1/ # ours"),
    ];
    for (name, value) in paths.map(|path| ("LUDO_DATABASE", path)).into_iter().chain(others) {
        assert!(check_variable(name, value).unwrap_err().contains(name), "{value}");
    }
}

#[cfg(unix)]
#[test]
fn a_database_that_version_0_1_0_created_under_an_odd_name_is_still_used() {
    for name in ["\"ludo.db\"", "ludo.db # ours"] {
        let folder = folder_with(&[(name, DATABASE)]);
        let printed = run(&folder, &["check"], &[WITH_TOKEN[0], ("LUDO_DATABASE", name)]).unwrap();
        assert_eq!(setting(&printed, "database"), name);
    }
}

#[test]
fn the_images_default_metrics_address_yields_to_the_file() {
    let env = [WITH_TOKEN[0], ("LUDO_DEFAULT_METRICS_ADDRESS", "127.0.0.1:1")];
    for (file, used) in [("", "127.0.0.1:1"), ("metrics_address = '127.0.0.1:2'", "127.0.0.1:2")] {
        assert_eq!(setting(&check(file, &env).unwrap(), "metrics_address"), used);
    }
}
