//! `sqlx::migrate!` embeds the migrations, but Cargo does not notice a new file without this.

fn main() {
    println!("cargo::rerun-if-changed=migrations");
}
