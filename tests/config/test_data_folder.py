from concurrent.futures import ThreadPoolExecutor

import pytest
from django.core.exceptions import ImproperlyConfigured

from config.hosting.data_folder import has_had_a_site, open_data_folder, stored_secret_key


def test_a_checkout_keeps_its_data_in_a_private_folder_of_its_own(tmp_path):
    folder = open_data_folder("", tmp_path)
    assert folder == tmp_path / "data"
    assert folder.stat().st_mode & 0o777 == 0o700


def test_a_link_to_itself_is_refused_by_name(tmp_path):
    (tmp_path / "loop").symlink_to("loop")
    with pytest.raises(ImproperlyConfigured, match="TERCET_DATA_DIR"):
        open_data_folder(str(tmp_path / "loop"), None)


def test_workers_that_start_together_agree_on_one_private_key(tmp_path):
    with ThreadPoolExecutor(8) as pool:
        [key] = set(pool.map(stored_secret_key, [tmp_path] * 8))
    assert len(key) >= 50
    assert {file.name for file in tmp_path.iterdir()} == {"secret-key", "secret-key-is-unused"}
    assert (tmp_path / "secret-key").stat().st_mode & 0o777 == 0o600


def test_each_instance_has_its_own_key(tmp_path_factory):
    assert len({stored_secret_key(tmp_path_factory.mktemp("data")) for _ in range(2)}) == 2


def test_an_empty_key_file_is_refused(tmp_path):
    (tmp_path / "secret-key").write_text("\n")
    with pytest.raises(ImproperlyConfigured, match="is empty"):
        stored_secret_key(tmp_path)


def test_a_new_key_is_no_sign_of_a_site_but_one_put_in_its_place_is(tmp_path):
    stored_secret_key(tmp_path)
    assert not has_had_a_site(tmp_path)
    (tmp_path / "secret-key").write_text("the old site's key")
    assert has_had_a_site(tmp_path)
