"""What an XGBoost model must be: plain trees on numeric features, one for each class in each round.

XGBoost follows the indices in a model without looking, so one wrong number can crash the process.
"""

import re
from typing import Any

import numpy as np

from litho_core.learn.classifiers.checks import check_array, check_indices, require
from litho_core.learn.classifiers.nodes import Nodes

_NO_PARENT = 2**31 - 1
_MOST_LEVELS = 1000  # XGBoost measures a tree by recursion, so a far deeper one would overflow the stack
_OLDEST_VERSION = [3, 2, 0]  # it reads a model that claims to be older by other rules
_NUMBER = r"-?\d(\.\d{1,17})?E-?\d{1,2}"
_NODE_ARRAYS: dict[str, np.dtype] = {
    "left_children": np.dtype(np.int32),
    "right_children": np.dtype(np.int32),
    "parents": np.dtype(np.int32),
    "split_indices": np.dtype(np.int32),
    "split_conditions": np.dtype(np.float32),
    "split_type": np.dtype(np.uint8),
    "default_left": np.dtype(np.uint8),
    "base_weights": np.dtype(np.float32),
    "loss_changes": np.dtype(np.float32),
    "sum_hessian": np.dtype(np.float32),
}
_NO_CATEGORIES = {
    "categories": np.zeros(0, np.int32),
    "categories_nodes": np.zeros(0, np.int32),
    "categories_segments": np.zeros(0, np.int64),
    "categories_sizes": np.zeros(0, np.int64),
}


def check_model(document: Any, features: int, classes: int) -> None:
    """Raise ValueError unless the decoded model is sound, and has that many feature columns and classes."""
    trees = _find(document, "learner", "gradient_booster", "model", "trees", kind=list)
    require(len(trees) > 0, "XGBoost's model has no trees")
    _match("model", document, _model_pattern(len(trees), features, classes))
    _check_version(document["version"])
    _check_base_score(document["learner"]["learner_model_param"]["base_score"], classes)

    for number, tree in enumerate(trees):
        size = len(_find(tree, "left_children", kind=np.ndarray))
        _match("tree", tree, _tree_pattern(number, size, features))
        require(all(len(tree[name]) == size for name in _NODE_ARRAYS), "an XGBoost tree's arrays differ in length")
    sizes = np.array([len(tree["left_children"]) for tree in trees])
    arrays = {name: _joined(trees, name) for name in _NODE_ARRAYS}
    _check_links(sizes, arrays)
    check_indices("XGBoost's split_indices", arrays["split_indices"], features)
    check_indices("XGBoost's default_left", arrays["default_left"], 2)
    require(not arrays["split_type"].any(), "an XGBoost tree splits on a category")


def _model_pattern(trees: int, features: int, classes: int) -> dict[str, Any]:
    require(classes > 0 and trees % classes == 0, "XGBoost's model does not have as many trees for each class")
    rounds = trees // classes
    model = {
        "cats": {"enc": [], "feature_segments": np.zeros(0, np.int32), "sorted_idx": np.zeros(0, np.int32)},
        "gbtree_model_param": {"num_parallel_tree": "1", "num_trees": str(trees)},
        "iteration_indptr": list(range(0, trees + 1, classes)),
        "tree_info": list(range(classes)) * rounds,
        "trees": list,
    }
    learner = {
        "attributes": {},
        "feature_names": [],
        "feature_types": [],
        "gradient_booster": {"name": "gbtree", "model": model},
        "learner_model_param": {
            "base_score": str,
            "boost_from_average": "1",
            "num_class": str(classes),
            "num_feature": str(features),
            "num_target": "1",
        },
        "objective": {"name": "multi:softprob", "softmax_multiclass_param": {"num_class": str(classes)}},
    }
    return {"learner": learner, "version": list}


def _tree_pattern(number: int, size: int, features: int) -> dict[str, Any]:
    counts = {"num_deleted": "0", "num_feature": str(features), "num_nodes": str(size), "size_leaf_vector": "1"}
    return {"id": number, "tree_param": counts, **_NO_CATEGORIES, **_NODE_ARRAYS}


def _match(name: str, found: Any, pattern: Any) -> None:
    """A type in the pattern stands for any value of that type, and a dtype for any such array. The rest is exact."""
    fault = f"XGBoost's {name} is not as expected"
    if isinstance(pattern, type):
        require(isinstance(found, pattern), fault)
    elif isinstance(pattern, np.dtype):
        require(isinstance(found, np.ndarray) and found.dtype == pattern, fault)
    elif isinstance(pattern, np.ndarray):
        _match(name, found, pattern.dtype)
        require(found.tolist() == pattern.tolist(), fault)
    elif isinstance(pattern, list):
        require(isinstance(found, list) and len(found) == len(pattern), fault)
        for item, wanted in zip(found, pattern, strict=True):
            _match(name, item, wanted)
    elif isinstance(pattern, dict):
        _match_members(name, found, pattern)
    else:
        require(type(found) is type(pattern) and found == pattern, fault)


def _match_members(name: str, found: Any, pattern: dict[str, Any]) -> None:
    _match(name, found, dict)
    for member, wanted in pattern.items():
        _match(member, found.get(member), wanted)
    # A later XGBoost may add members for things that these models do not use.
    for member in found.keys() - pattern.keys():
        require(_is_empty(found[member]), f"XGBoost's {name} has a member that this Lithoscope does not know")


def _is_empty(value: Any) -> bool:
    if isinstance(value, dict):
        return all(_is_empty(member) for member in value.values())
    return isinstance(value, list | np.ndarray) and len(value) == 0


def _find(value: Any, *path: str, kind: type) -> Any:
    for name in path:
        require(isinstance(value, dict) and name in value, f"XGBoost's model lacks {name}")
        value = value[name]
    _match(path[-1], value, kind)
    return value


def _joined(trees: list[dict[str, Any]], name: str) -> np.ndarray:
    """One of the node arrays, for all the trees laid end to end."""
    values = np.concatenate([tree[name] for tree in trees])
    check_array(f"XGBoost's {name}", values, (None,), (_NODE_ARRAYS[name],))
    return values


def _check_version(version: list[Any]) -> None:
    _match("version", version, [int, int, int])
    plausible = all(0 <= part < 1000 for part in version)
    require(plausible and version >= _OLDEST_VERSION, "XGBoost's version is not as expected")


def _check_base_score(text: str, classes: int) -> None:
    """It is a list written as text, with a number for each class: "[5E-1,-1.25E0]"."""
    is_list = re.fullmatch(rf"\[{_NUMBER}(,{_NUMBER})*\]", text, re.ASCII) is not None
    require(is_list, "XGBoost's base_score is not a list of numbers")
    scores = np.array(text.strip("[]").split(","), float)
    check_array("XGBoost's base_score", scores, (classes,))
    require((np.abs(scores) <= np.finfo(np.float32).max).all(), "XGBoost's base_score is too large")


def _check_links(sizes: np.ndarray, arrays: dict[str, np.ndarray]) -> None:
    nodes = Nodes.linked(sizes, np.c_[arrays["left_children"], arrays["right_children"]])
    require(not nodes.deeper_than(_MOST_LEVELS), "an XGBoost tree is too deep")
    left, right = nodes.children[nodes.is_split].T
    # To predict, XGBoost takes the right child to be the node after the left one.
    require((right == left + 1).all(), "the children of an XGBoost node are not side by side")

    number_in_tree = np.arange(len(nodes.children)) - np.repeat(nodes.roots, sizes)
    parents = np.full(len(nodes.children), _NO_PARENT)
    parents[left] = number_in_tree[nodes.is_split]
    parents[right] = number_in_tree[nodes.is_split]
    require(np.array_equal(arrays["parents"], parents), "XGBoost's parents do not match its children")
