//! XML parsing that the GML map and its scenario share.

use roxmltree::{Document, Node};

use crate::{Error, error::InputError};

pub const RCR_NAMESPACE: &str = "urn:roborescue:map:gml";
pub const SCENARIO_NAMESPACE: &str = "urn:roborescue:map:scenario";
pub const GML_NAMESPACE: &str = "http://www.opengis.net/gml";
pub const XLINK_NAMESPACE: &str = "http://www.w3.org/1999/xlink";

#[derive(Debug, thiserror::Error)]
pub enum XmlError {
    #[error("the file is empty")]
    Empty,
    #[error("the file is truncated")]
    Truncated,
    #[error("the XML is malformed or truncated: {0}")]
    Malformed(roxmltree::Error),
    #[error("<{element_name}> has no {attribute_name}")]
    MissingAttribute { element_name: String, attribute_name: &'static str },
    #[error("{attribute_name} must be a whole number, not {text:?}")]
    InvalidId { attribute_name: &'static str, text: String },
}

impl InputError for XmlError {}

pub fn parse_document(text: &str) -> Result<Document<'_>, XmlError> {
    // Editors put blank lines before the declaration, where XML allows none.
    Document::parse(text.trim_start()).map_err(|cause| match cause {
        roxmltree::Error::UnclosedRootNode | roxmltree::Error::UnexpectedEndOfStream => XmlError::Truncated,
        roxmltree::Error::NoRootNode => XmlError::Empty,
        cause => XmlError::Malformed(cause),
    })
}

/// Prefixes `error` with the line number of `element`.
pub fn locate_error(element: Node, error: impl InputError) -> Error {
    error.at(format!("line {}", element.document().text_pos_at(element.range().start).row))
}

/// Returns the attribute `name` of `element`, in `namespace` or else in none.
pub fn get_attribute<'a>(element: Node<'a, '_>, namespace: &str, name: &str) -> Option<&'a str> {
    element.attribute((namespace, name)).or_else(|| element.attribute(name))
}

/// Parses the attribute `attribute_name` of `element` as an id, with or without a leading `#`.
pub fn parse_id(element: Node, namespace: &str, attribute_name: &'static str) -> crate::Result<i64> {
    let Some(text) = get_attribute(element, namespace, attribute_name) else {
        let element_name = element.tag_name().name().to_owned();
        return Err(locate_error(element, XmlError::MissingAttribute { element_name, attribute_name }));
    };
    let id = text.trim().trim_start_matches('#').parse();
    id.map_err(|_| locate_error(element, XmlError::InvalidId { attribute_name, text: text.to_owned() }))
}

/// Iterates over the elements called `name` in `namespace`, in the subtree of `root`.
pub fn iter_elements<'a>(root: Node<'a, 'a>, namespace: &'a str, name: &'a str) -> impl Iterator<Item = Node<'a, 'a>> {
    root.descendants().filter(move |element| element.has_tag_name((namespace, name)))
}
