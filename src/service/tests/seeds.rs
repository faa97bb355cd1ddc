use super::*;

/// The position after three rounds between Ada and three computers.
async fn play_three_rounds(restart_each_turn: bool) -> Position {
    let mut harness = Harness::new().await;
    let game = harness.lobby(CHANNEL, &[ada()]).await;
    for level in [Level::Random, Level::Easy, Level::Easy] {
        harness.service.lobbies.add_computer(&ada(), game, level).await.unwrap();
    }
    harness.service.lobbies.start(&ada(), game).await.unwrap();
    for _ in 0..3 {
        harness.run_pending_work().await;
        harness.play_turn(&ada(), game).await;
        if restart_each_turn {
            // An unrelated change, so that the game's version differs too.
            harness.service.resend.hand(&ada(), game).await.unwrap();
            harness = harness.restart_after(MINUTE).await;
        }
    }
    harness.run_pending_work().await;
    harness.get(game).await.position().unwrap().clone()
}

#[tokio::test]
async fn a_seed_gives_the_same_classes_dice_and_computer_choices_across_restarts() {
    assert_eq!(play_three_rounds(false).await, play_three_rounds(true).await);
}
