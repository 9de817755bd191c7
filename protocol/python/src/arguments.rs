//! Reading the arguments that several classes share: sides, squares, numbers, dice and rules.

use crate::errors::{bad_value, require_folder};
use astragal::internals::load_sheets;
use astragal_engine::{Color, HouseRule, Rules, Variant};
use heck::ToSnakeCase;
use pyo3::exceptions::PyTypeError;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyBool, PyDict, PyString};
use std::{path::Path, str::FromStr};

/// A side, a square or a variant, from its name in the protocol.
pub fn named<T: FromStr<Err = astragal_engine::Error>>(name: &str) -> PyResult<T> {
    name.parse().map_err(bad_value)
}

/// A side, if one is named.
pub fn optional_side(name: Option<&str>) -> PyResult<Option<Color>> {
    name.map(named).transpose()
}

/// A count of at least `least`. Any other is a `ValueError` that names the argument, where PyO3
/// would raise an `OverflowError` that does not.
pub fn count<T: TryFrom<i128>>(name: &str, value: i128, least: i128) -> PyResult<T> {
    if value < least {
        return Err(bad_value(format!("{name} must be at least {least}, not {value}")));
    }
    T::try_from(value).map_err(|_| bad_value(format!("{name} is too large: {value}")))
}

/// A seed from a `random.Random`, or else from the module `random`, so that `random.seed` makes a
/// whole program repeat.
pub fn seed_from(py: Python<'_>, rng: Option<&Bound<'_, PyAny>>) -> PyResult<u64> {
    static MODULE: PyOnceLock<Py<PyModule>> = PyOnceLock::new();
    let module = MODULE.get_or_try_init(py, || py.import("random").map(Bound::unbind))?;
    let rng = rng.unwrap_or(module.bind(py).as_any());
    let getrandbits = rng.getattr_opt(intern!(py, "getrandbits"))?;
    let getrandbits =
        getrandbits.ok_or_else(|| PyTypeError::new_err("rng must be a random.Random"))?;
    getrandbits.call1((u64::BITS,))?.extract()
}

/// A house rule's keyword: `draw_clock` for `DrawClock`.
pub fn keyword(rule: HouseRule) -> String {
    rule.name().to_snake_case()
}

/// A variant with a folder of further sheets, and house rules given as keywords.
pub fn rules(
    py: Python<'_>,
    variant: Variant,
    sheets: Option<&Path>,
    house_rules: Option<&Bound<'_, PyDict>>,
) -> PyResult<Rules> {
    let mut rules = Rules::new(variant);
    if let Some(folder) = sheets {
        require_folder(py, folder)?;
        load_sheets(&mut rules, folder).map_err(bad_value)?;
    }
    for (name, value) in house_rules.into_iter().flatten() {
        let name = name.to_string();
        let all = HouseRule::ALL.iter().copied();
        let Some(rule) = all.clone().find(|&rule| keyword(rule) == name) else {
            let known = all.map(keyword).collect::<Vec<_>>().join(", ");
            let cause =
                format!("unexpected keyword argument '{name}'; the house rules are {known}");
            return Err(PyTypeError::new_err(cause));
        };
        rules.set(rule, &spelling(&value)?).map_err(bad_value)?;
    }
    Ok(rules)
}

/// A house rule's value as the protocol spells it.
fn spelling(value: &Bound<'_, PyAny>) -> PyResult<String> {
    if value.is_instance_of::<PyBool>() {
        return Ok(value.is_truthy()?.to_string());
    }
    match value.try_iter() {
        Ok(items) if !value.is_instance_of::<PyString>() => {
            let items = items.map(|item| Ok(item?.to_string()));
            Ok(items.collect::<PyResult<Vec<_>>>()?.join(","))
        }
        _ => Ok(value.to_string()),
    }
}
