//! One search each. Engines do not import each other.
