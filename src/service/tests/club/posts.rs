use super::*;

#[tokio::test]
async fn a_standing_message_is_edited_and_comes_back_if_it_is_deleted() {
    let mut harness = Harness::with_club(4).await;
    harness.find_game(&[ada(), ben(), cy()]).await;
    let shown = harness.posts(CLUB, Post::Club);
    assert_eq!((shown.len(), shown[0].edits), (1, 1), "three changes share one edit");

    harness.fake.0.lock().messages[0].deleted = true;
    harness.run_after(HOUR).await;
    assert_eq!(harness.posts(CLUB, Post::Club).len(), 1);
}

#[tokio::test]
async fn a_post_whose_answer_was_lost_is_sent_once_however_long_the_bot_is_down() {
    for outage in [SECOND, DAY] {
        let harness = Harness::new().await;
        harness.fake.0.lock().unanswered.insert(CLUB);
        let clubs = &harness.service.clubs;
        clubs.open(&moderator(), location(CLUB), true, ClubOptions::default()).await.unwrap();
        harness.run_pending_work().await;
        if outage == DAY {
            harness.fake.0.lock().nonces.clear();
        }

        let mut harness = harness.restart_after(outage).await;
        harness.settle().await;
        harness.find_game(&[ada()]).await;
        let shown = harness.posts(CLUB, Post::Club);
        assert_eq!((shown.len(), shown[0].edits), (1, 1), "{outage:?}");
    }
}

#[tokio::test]
async fn a_club_whose_channel_fails_backs_off_and_holds_up_no_game() {
    for failure in [SendError::Retry, SendError::Lost, SendError::RateLimited(HOUR)] {
        let mut harness = Harness::with_club(4).await;
        harness.break_channel(CLUB, failure);
        let game = harness.duel().await;
        harness.assert_shown(game).await;

        let before = harness.requests();
        for _ in 0..60 {
            harness.run_after(SECOND * 10).await;
        }
        assert!(harness.requests() - before < 15, "{failure:?}");
        harness.repair_channels();
        harness.run_after(HOUR).await;
        assert_eq!(harness.posts(CLUB, Post::Club)[0].edits, 1, "{failure:?}");
    }
}

#[tokio::test]
async fn a_club_that_moves_leaves_no_message_and_one_that_closes_makes_no_more_requests() {
    let mut harness = Harness::with_club(4).await;
    harness.find_game(&[ada()]).await;
    harness.open_club(CHANNEL, ClubOptions::default()).await;
    assert!(harness.messages(CLUB).is_empty());
    assert_eq!((harness.posts(CHANNEL, Post::Club).len(), harness.waiting().await), (1, 0));
    let stale = harness.service.club_queue.join(&in_club(ada())).await;
    assert_eq!(stale, refused(ClubError::Elsewhere(CHANNEL)));

    harness.service.clubs.close(&moderator()).await.unwrap();
    harness.settle().await;
    assert_eq!(harness.posts(CHANNEL, Post::Club)[0].edits, 1);
    let before = harness.requests();
    harness.run_after(DAY * 3).await;
    assert_eq!(harness.requests(), before);
    assert_eq!(harness.service.club_queue.join(&ada()).await, refused(ClubError::NoClub));
}

#[tokio::test]
async fn the_club_lists_lobbies_and_open_seats_and_announces_results_that_count() {
    let mut harness = Harness::with_club(4).await;
    let listed = async |harness: &Harness| {
        let games = harness.service.clubs.board(SERVER).await.unwrap().unwrap().games;
        games.iter().map(|game| (game.started, game.open_seats)).collect::<Vec<_>>()
    };
    let game = harness.lobby(CHANNEL, &[ada(), ben()]).await;
    assert_eq!(listed(&harness).await, [(false, 2)]);
    harness.service.lobbies.start(&moderator(), game).await.unwrap();
    harness.settle().await;
    assert_eq!(listed(&harness).await, [(true, 0)]);

    let edits = harness.posts(CLUB, Post::Club)[0].edits;
    harness.service.seats.mark_left_server(SERVER, ben().id()).await.unwrap();
    harness.settle().await;
    assert_eq!(listed(&harness).await, [(true, 1)]);
    assert_eq!(harness.posts(CLUB, Post::Club)[0].edits, edits + 1);

    harness.service.turns.resign(&ada(), game).await.unwrap();
    let played = harness.win(&cy(), &di()).await;
    harness.settle().await;
    let announced: Vec<_> = harness.messages(CLUB).into_iter().skip(1).map(|m| m.content).collect();
    let channel = harness.get(played).await.location.channel;
    assert_eq!(announced, [Content::Post(Post::Result(played, channel))]);
}

#[tokio::test]
async fn a_server_with_no_club_has_no_job_and_no_post() {
    let mut harness = Harness::new().await;
    harness.win(&ada(), &ben()).await;
    let due = harness.service.store.due_jobs(Moment(i64::MAX), 10, &[]).await.unwrap();
    assert!(due.is_empty(), "{due:?}");
}
