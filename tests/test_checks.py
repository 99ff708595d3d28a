import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays

from compas_spandrel.checks import NONE_PASSES, Check, confirm, lightest


def checker(demands):
    return lambda rows, candidates: Check("demand", "", demands[rows, candidates], np.ones(len(rows)))


@given(
    arrays(float, array_shapes(min_dims=3, max_dims=3), elements=st.sampled_from([0.5, 1, 2, np.nan])),
    st.integers(1, 40),
)
def test_the_first_candidate_to_pass_every_check_is_chosen(demands, batch):
    _, designs, count = demands.shape
    expected = [next((c for c in range(count) if (demands[:, d, c] <= 1).all()), NONE_PASSES) for d in range(designs)]
    assert list(lightest(list(map(checker, demands)), np.zeros(designs, dtype=int), count, batch)) == expected


@given(st.lists(st.tuples(st.integers(0, 6), st.integers(0, 5)), min_size=1))
def test_any_proposal_leads_to_the_same_choice(designs):
    needed, proposed = np.array(designs).T
    demands = np.where(np.arange(6) >= needed[:, None], 0.5, 2)
    assert list(confirm([checker(demands)], proposed, 6)) == list(np.where(needed < 6, needed, NONE_PASSES))
