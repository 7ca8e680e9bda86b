import huggingface_hub
import numpy as np
import pytest

from onto_induce.errors import InputError
from onto_induce.text import encoder as module
from onto_induce.text.encoder import DEFAULT, load_encoder


@pytest.fixture
def no_hub(monkeypatch):
    def refuse(*_):
        raise ConnectionError

    monkeypatch.delenv("ONTO_INDUCE_ENCODER")
    monkeypatch.setattr(module, "_downloaded", lambda *_: None)
    monkeypatch.setattr(huggingface_hub, "hf_hub_download", refuse)
    module._load.cache_clear()


def test_the_default_is_given_up_with_a_warning(no_hub, caplog):
    assert load_encoder() is None
    assert "without embeddings" in caplog.text


def test_an_encoder_that_was_asked_for_is_never_given_up(no_hub):
    with pytest.raises(InputError, match="could not be downloaded"):
        load_encoder(DEFAULT)


def test_a_vector_does_not_depend_on_its_neighbours():
    if not isinstance(huggingface_hub.try_to_load_from_cache(DEFAULT, "tokenizer.json"), str):
        pytest.skip("the encoder is not downloaded; `make demo` fetches it")
    encoder = load_encoder(DEFAULT)
    alone = encoder.encode(["violin"])[0]
    encoder.known.clear()
    violin, fiddle, tax = encoder.encode(["violin", "fiddle", "a long remark about the payment of income tax"])
    assert np.array_equal(alone, violin)
    assert violin @ fiddle > violin @ tax + 0.2
