//! The JSON Schema of a scenario file, for editors. Most of it is derived; these are the types that read themselves.

use std::borrow::Cow;

use schemars::{
    JsonSchema, Schema, SchemaGenerator, generate::SchemaSettings, json_schema, transform::RecursiveTransform,
};

use super::{RulesSpec, Scenario, Version};
use crate::{
    Key, Keyed,
    rules::{Preset, Rules},
};

impl Scenario {
    /// In draft 7, which editors know best.
    pub fn schema() -> serde_json::Value {
        SchemaSettings::draft07()
            .with(|settings| settings.inline_subschemas = true)
            .into_generator()
            .into_root_schema_for::<Self>()
            .into()
    }
}

impl JsonSchema for Key {
    fn schema_name() -> Cow<'static, str> {
        "Key".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({"type": ["string", "integer"]})
    }
}

impl<T: JsonSchema> JsonSchema for Keyed<T> {
    fn schema_name() -> Cow<'static, str> {
        format!("Table of {}", T::schema_name()).into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        json_schema!({"type": "object", "additionalProperties": generator.subschema_for::<T>()})
    }
}

impl JsonSchema for Version {
    fn schema_name() -> Cow<'static, str> {
        "Version".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({"const": u32::from(Self)})
    }
}

/// The preset, and any part of its rules.
impl JsonSchema for RulesSpec {
    fn schema_name() -> Cow<'static, str> {
        "Rules of a scenario".into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        let mut schema = Rules::json_schema(generator);
        schemars::transform::Transform::transform(
            &mut RecursiveTransform(|part: &mut Schema| drop(part.remove("required"))),
            &mut schema,
        );
        if let Some(keys) = schema.get_mut("properties").and_then(|keys| keys.as_object_mut()) {
            keys.insert("preset".to_owned(), generator.subschema_for::<Preset>().into());
        }
        schema.insert("required".to_owned(), ["preset"].into());
        schema
    }
}
