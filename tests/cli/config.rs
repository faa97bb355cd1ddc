//! The configuration, as `check` reads it.

use std::fs;
use std::process::Command;

use tempfile::TempDir;

pub const TOKEN: &str = "MTIzNDU2Nzg5MDEyMzQ1Njc4.secret.0123456789abcdef";
pub const EXAMPLE: &str = include_str!("../../config.example.toml");

/// What the binary prints in `folder`: its output and warnings if it succeeds, or else its error.
pub fn run(folder: &TempDir, args: &[&str], env: &[(&str, &str)]) -> Result<String, String> {
    let mut command = Command::new(env!("CARGO_BIN_EXE_ludicrous-ludo"));
    command.env_clear().envs(env.iter().copied()).current_dir(folder).args(args);
    let output = command.output().unwrap();
    let [out, error] = [output.stdout, output.stderr].map(|text| String::from_utf8(text).unwrap());
    assert!(!out.contains("secret") && !error.contains("secret"), "{out}{error}");
    if output.status.success() { Ok(out + &error) } else { Err(error) }
}

pub fn check(file: impl AsRef<[u8]>, env: &[(&str, &str)]) -> Result<String, String> {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("config.toml"), file).unwrap();
    let outcome = run(&folder, &["check"], env);
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1, "check created a file");
    outcome
}

#[track_caller]
pub fn setting<'a>(printed: &'a str, key: &str) -> &'a str {
    let mut settings = printed.lines().filter_map(|line| line.split_once(' '));
    settings.find(|(name, _)| *name == key).unwrap().1.trim()
}

#[test]
fn without_a_token_the_error_says_how_to_get_one() {
    let folder = TempDir::new().unwrap();
    for args in [&[][..], &["check"]] {
        let error = run(&folder, args, &[("DISCORD_TOKEN", " ")]).unwrap_err();
        assert!(error.contains("discord.com/developers") && error.contains("play` needs no token"));
    }
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
}

#[test]
fn the_example_names_every_setting_with_its_default() {
    let env = [("DISCORD_TOKEN", TOKEN)];
    let defaults = check(EXAMPLE, &env).unwrap();
    let lines = EXAMPLE.lines().filter_map(|line| line.strip_prefix('#'));
    let lines: Vec<_> = lines.filter(|line| line.starts_with(char::is_alphabetic)).collect();
    let uncommented = check(lines.join("\n"), &env).unwrap();

    for (default, shown) in defaults.lines().zip(uncommented.lines()).skip(1).take(11) {
        let key = default.split(' ').next().unwrap();
        assert!(EXAMPLE.contains(&format!("\n#{key} = ")), "{key}");
        assert_eq!(
            default == shown,
            !matches!(key, "metrics_address" | "discord_api_url"),
            "{key}"
        );
    }
}

#[test]
fn a_file_saved_on_windows_works() {
    let text = format!("\u{feff}token = \" Bot {TOKEN} \"\r\ndatabase = 'C:\\new\\é.db'\r\n");
    let utf16: Vec<_> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for file in [text.as_bytes(), &utf16] {
        assert_eq!(setting(&check(file, &[]).unwrap(), "database"), "C:\\new\\é.db");
    }
}

#[test]
fn every_encoding_and_line_ending_gives_the_same_settings() {
    for line_end in ["\n", "\r\n", "\r"] {
        let plain =
            format!("# é{line_end}token = '{TOKEN}'{line_end}database = 'é🎲.db'{line_end}");
        let with_mark = format!("\u{feff}{plain}");
        let utf16_le = with_mark.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let utf16_be = with_mark.encode_utf16().flat_map(u16::to_be_bytes).collect();
        for file in [plain.into_bytes(), with_mark.into_bytes(), utf16_le, utf16_be] {
            assert_eq!(setting(&check(&file, &[]).unwrap(), "database"), "é🎲.db", "{file:?}");
        }
    }
}

#[test]
fn a_file_in_an_unknown_encoding_is_refused() {
    let latin1 = b"database = '\xe9.db'".to_vec();
    let utf16_without_mark = "database = 'x'".encode_utf16().flat_map(u16::to_le_bytes).collect();
    for file in [latin1, utf16_without_mark] {
        assert!(check(file, &[]).unwrap_err().contains("it is not UTF-8"));
    }
}

#[test]
fn the_environment_overrides_the_file() {
    let file = "token_file = 'missing'\ndatabase = 'file.db'\ngames_per_person = 7";
    let printed = check(file, &[("DISCORD_TOKEN", TOKEN), ("LUDO_DATABASE", "env.db")]).unwrap();
    assert_eq!(setting(&printed, "database"), "env.db");
    assert_eq!(setting(&printed, "games_per_person"), "7");
}

#[test]
fn requests_are_paced_unless_a_proxy_is_left_to_do_it() {
    let pace = |file| {
        let printed = check(file, &[("DISCORD_TOKEN", TOKEN)]).unwrap();
        setting(&printed, "requests_per_second").to_owned()
    };
    assert_eq!(pace(""), "50");
    assert_eq!(pace("discord_api_url = 'http://127.0.0.1:1'"), "left to the proxy");
    assert_eq!(pace("discord_api_url = 'http://127.0.0.1:1'\nrequests_per_second = 9"), "9");
}

#[test]
fn paths_in_a_named_file_start_from_its_folder() {
    let folder = TempDir::new().unwrap();
    let etc = folder.path().join("etc");
    fs::create_dir(&etc).unwrap();
    fs::write(etc.join("ludo.toml"), "token_file = 'token'\ndatabase = 'ludo.db'").unwrap();
    let args = ["check", "--config", "etc/ludo.toml"];
    assert!(run(&folder, &args, &[]).unwrap_err().contains("the token file etc/token"));

    fs::write(etc.join("token"), format!("{TOKEN}\r\n")).unwrap();
    assert_eq!(setting(&run(&folder, &args, &[]).unwrap(), "database"), "etc/ludo.db");
    let missing = run(&folder, &["--config", "nowhere.toml", "check"], &[]).unwrap_err();
    assert!(missing.contains("nowhere.toml"), "{missing}");
}

#[test]
fn an_error_names_its_place_and_never_the_token() {
    for (file, expected) in [
        ("databse = 'x'".into(), "config.toml: unknown key `databse`; did you mean `database`?"),
        (format!("DISCORD_TOKEN = '{TOKEN}'"), "did you mean `token`?"),
        ("[bot]\nx = 1".into(), "unknown key `bot`; the keys are"),
        ("log_level\u{a0}= 'info'".into(), "line 1 (log_level): it holds a no-break"),
        ("```toml\nlog_level = 'info'\n```".into(), "config.toml: line 1: the backticks"),
        ("games_per_server = 0".into(), "config.toml: games_per_server: expected a whole number"),
        ("games_per_server = true".into(), "config.toml: games_per_server: expected"),
        ("log_format = 'xml'".into(), "config.toml: log_format: expected text or json"),
        ("metrics_address = 9184".into(), "config.toml: metrics_address: expected an IP address"),
        (
            "discord_api_url = 'localhost:3000'".into(),
            "config.toml: discord_api_url: expected a URL",
        ),
        (r#"database = "C:\new""#.into(), "config.toml: database: write a path with backslashes"),
        (format!("log_level = '{TOKEN}'"), "config.toml: log_level: expected"),
        (format!("\ntoken = {TOKEN}"), "config.toml: line 2 (token):"),
        (format!("token = '{TOKEN} x'"), "config.toml: token: that is not a token"),
        (format!("token = '{TOKEN}'\ntoken_file = 'x'"), "both a token and a token file"),
    ] {
        let error = check(&file, &[]).unwrap_err();
        assert!(error.contains(expected), "{file}: {error}");
    }
    let error = check("", &[("LUDO_KEEP_FINISHED_DAYS", "soon")]).unwrap_err();
    assert!(error.contains("LUDO_KEEP_FINISHED_DAYS: expected a whole number"), "{error}");
}

#[test]
fn check_points_out_a_database_path_that_is_likely_a_mistake() {
    let with = |database| check("", &[("DISCORD_TOKEN", TOKEN), ("LUDO_DATABASE", database)]);
    assert!(with("~/ludo.db").unwrap_err().contains("LUDO_DATABASE: only a shell"));
    assert!(with(".").unwrap_err().contains("is a folder"));
    assert!(with("typo.db").unwrap().contains("typo.db yet. The bot will create it."));
}
