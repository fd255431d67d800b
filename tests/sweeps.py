"""A plugin for slow tests with many like cases. Without `--sweep`, each runs a fixed sample."""

from collections import defaultdict

# A test's name, and the ids of the cases that always run. With none, the test needs `--sweep`.
SAMPLES = {
    # Routes
    "test_no_value_in_any_placeholder_or_parameter_is_a_500": {
        *("/games/new/", "/games/<uuid:game_id>/claim/", "/leaderboards/", "/accounts/login/"),
        *("/clubs/<uuid:club_id>/rename/", "/admin/autocomplete/"),
    },
    # Languages, screens and themes
    "test_axe_finds_nothing_and_nothing_scrolls_sideways": {"0"},
    "test_every_classic_board_fits_every_screen": {"12-auto", "15-upright", "21-sideways"},
    "test_no_setting_cuts_a_card_off_on_any_screen": {"classic"},
    "test_labels_and_marks_never_cover_a_symbol": {"upright-small", "sideways-small on its side"},
    "test_every_tool_and_card_stays_on_the_screen": {"viewport0-32"},
    "test_every_kind_of_board_fits_and_lies_in_the_same_places_face_down": {
        "{'width': 320, 'height': 568}"
    },
    "test_a_best_is_celebrated_with_play_again_in_reach": {"{'width': 320, 'height': 454}"},
    "test_the_details_follow_the_result_and_move_none_of_it": {"{'width': 375, 'height': 664}"},
    "test_the_board_and_its_buttons_fit_on_a_phone_together": {"viewport0"},
    "test_a_full_review_is_accessible_and_fits_the_screen": {"chain-dark-viewport1"},
    "test_a_full_page_is_accessible_and_fits_the_screen": {"dark-viewport1"},
    "test_full_pages_fit_the_screen_and_pass_axe": {"dark-viewport1"},
    "test_the_boards_and_progress_work_fit_and_pass_axe": {"dark-viewport1"},
    "test_our_own_admin_pages_fit_the_screen_and_pass_axe": {"dark-viewport1"},
    "test_the_lists_and_the_player_form_pass_axe": {"light-viewport0"},
    # Modes and drills. A workout has a little of each drill.
    "test_each_mode_is_played_from_the_home_page_to_its_result": {"sprint10-10-10", "daily-6-6"},
    "test_a_mode_is_played_to_its_end_with_every_card_in_view": {"tap-ultrachain", "type-memory"},
    "test_the_page_and_the_engine_agree_on_every_claim": {
        *("classic", "sprint10", "daily", "chain", "ultra", "workout"),
        *("puzzle", "shuffle", "ultrachain", "ghost"),
    },
    "test_a_board_fits_every_screen_and_setting_and_passes_axe": {"ultrachain"},
    "test_each_drill_is_played_to_its_result_by_mouse_and_by_key": {"workout"},
    # Releases, servers and ways to install
    "test_an_old_database_moved_to_postgresql_shows_the_same_and_plays_on": {"format-2"},
    "test_an_old_backup_restores_and_upgrades": {"format-1"},
    "test_forty_pupils_sign_in_and_start_a_round_at_once": {"serve"},
    "test_a_stop_in_mid_backup_leaves_no_process_and_no_half_backup": {"9"},
    "test_an_installed_tercet_plays_in_german_from_an_empty_folder": {"wheel"},
    "test_pip_replaces_an_earlier_release_and_its_site_plays_on": set(),
    "test_a_bad_value_is_named": {"DATABASE_URL", "TERCET_TIME_ZONE"},
}


def pytest_addoption(parser):
    parser.addoption("--sweep", action="store_true", help="Run every case, and not only a sample.")


def pytest_collection_modifyitems(config, items):
    if config.getoption("sweep"):
        return
    cases = defaultdict(dict)
    for item in items:
        if item.originalname in SAMPLES:
            cases[item.originalname][item.callspec.id] = item
    left_out = set()
    for name, by_id in cases.items():
        # A case that was asked for by name runs, and so does a test whose ids have all changed.
        if not SAMPLES[name] or by_id.keys() & SAMPLES[name]:
            left_out.update(item for id_, item in by_id.items() if id_ not in SAMPLES[name])
    config.hook.pytest_deselected(items=list(left_out))
    items[:] = [item for item in items if item not in left_out]
