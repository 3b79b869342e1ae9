//! A reference system as GeoTIFF states it: numbered keys, which follow the OGC's standard.

use std::fmt::Write;

use serde::{Deserialize, Serialize};

use super::System;

const MODEL_TYPE: u16 = 1024;
const RASTER_TYPE: u16 = 1025;
const GEOGRAPHIC_CRS: u16 = 2048;
const DATUM: u16 = 2050;
const ANGULAR_UNIT: u16 = 2054;
const SEMI_MAJOR_AXIS: u16 = 2057;
const SEMI_MINOR_AXIS: u16 = 2058;
const INVERSE_FLATTENING: u16 = 2059;
const PRIME_MERIDIAN: u16 = 2061;
const TO_WGS84: u16 = 2062;
const PROJECTED_CRS: u16 = 3072;
const PROJECTED_CITATION: u16 = 3073;
const PROJECTION: u16 = 3074;
const METHOD: u16 = 3075;
const LINEAR_UNIT: u16 = 3076;
const LINEAR_UNIT_SIZE: u16 = 3077;

/// For a code whose definition is not at hand: the common systems in degrees that are not from 4000
/// to 4999. They are ITRF, and the national ones of the USA, Japan, Italy, Australia and Canada.
const LATER_GEOGRAPHIC_CODES: [u16; 8] = [8999, 9000, 9990, 6318, 6668, 6706, 7844, 8255];

/// In metres.
pub(super) const FOOT: f64 = 0.3048;
pub(super) const US_FOOT: f64 = 1200.0 / 3937.0;

const PROJECTED_MODEL: u16 = 1;
const GEOGRAPHIC_MODEL: u16 = 2;
const USER_DEFINED: u16 = 32767;
/// The tags that hold a key's value, if that is not one small number.
const IN_NUMBERS: u16 = 34736;
const IN_TEXT: u16 = 34737;
/// How ArcGIS and GDAL mark well-known text in a citation.
const WKT_MARK: &str = "ESRI PE String = ";

/// The code of each projection method that has a name here, and that name in PROJ.
const METHODS: [(u16, &str); 9] = [
    (1, "tmerc"),
    (8, "lcc"),
    (10, "laea"),
    (11, "aea"),
    (12, "aeqd"),
    (13, "eqdc"),
    (16, "sterea"),
    (22, "poly"),
    (24, "sinu"),
];
/// Each parameter of PROJ, with the keys that may hold it.
const PARAMETERS: [(&str, &[u16]); 7] = [
    ("lat_0", &[3081, 3085, 3089]),
    ("lon_0", &[3080, 3084, 3088]),
    ("lat_1", &[3078]),
    ("lat_2", &[3079]),
    ("k", &[3092, 3093]),
    ("x_0", &[3082, 3086, 3090]),
    ("y_0", &[3083, 3087, 3091]),
];

/// The three tags of the keys, as the file has them, so that they are written back unchanged.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct GeoKeys {
    /// A header, and then for each key: its number, the tag of its value, a count and an offset.
    pub directory: Vec<u16>,
    pub numbers: Vec<f64>,
    pub text: String,
}

impl GeoKeys {
    /// The keys for `EPSG:` and a code, for well-known text, or for the old `.prj` of ArcInfo.
    pub fn of_text(text: &str) -> Option<Self> {
        let text = text.trim();
        let is_wkt = text.contains('[');
        let is_geographic = |code| match is_wkt {
            true => is_geographic_wkt(text),
            false => System::is_geographic(&format!("EPSG:{code}")).unwrap_or_else(|| {
                (4000..5000).contains(&code) && code != 4087
                    || LATER_GEOGRAPHIC_CODES.contains(&code)
            }),
        };
        match epsg_code_in(text) {
            Some(code) if is_geographic(code) => {
                Some(Self::of_codes(GEOGRAPHIC_MODEL, GEOGRAPHIC_CRS, code))
            }
            Some(code) => Some(Self::of_codes(PROJECTED_MODEL, PROJECTED_CRS, code)),
            None if is_wkt => Some(Self::of_wkt(text)),
            None if text.contains("GEOGRAPHIC") || text.contains("+proj=longlat") => {
                Some(Self::of_codes(GEOGRAPHIC_MODEL, GEOGRAPHIC_CRS, USER_DEFINED))
            }
            None if text.is_empty() => None,
            None => Some(Self::of_codes(PROJECTED_MODEL, PROJECTED_CRS, USER_DEFINED)),
        }
    }

    fn of_codes(model: u16, key: u16, code: u16) -> Self {
        let keys = [[1, 1, 0, 2], [MODEL_TYPE, 0, 1, model], [key, 0, 1, code]];
        Self { directory: keys.concat(), ..Self::default() }
    }

    fn of_wkt(wkt: &str) -> Self {
        let line: String = wkt.lines().map(str::trim).collect();
        let text = format!("{WKT_MARK}{line}|");
        let Ok(length) = u16::try_from(text.len()) else { return Self::default() };
        let keys = [
            [1, 1, 0, 2],
            [MODEL_TYPE, 0, 1, USER_DEFINED],
            [PROJECTED_CITATION, IN_TEXT, length, 0],
        ];
        Self { directory: keys.concat(), numbers: Vec::new(), text }
    }

    /// The count and the offset of a key whose value is in this tag.
    fn find(&self, key: u16, tag: u16) -> Option<(usize, u16)> {
        let mut entries = self.directory.as_chunks::<4>().0.iter().skip(1);
        entries.find(|entry| entry[..2] == [key, tag]).map(|entry| (entry[2].into(), entry[3]))
    }

    fn code(&self, key: u16) -> Option<u16> {
        self.find(key, 0).map(|(_, code)| code).filter(|code| (1..USER_DEFINED).contains(code))
    }

    fn numbers(&self, key: u16) -> Option<&[f64]> {
        let (count, offset) = self.find(key, IN_NUMBERS)?;
        self.numbers.get(offset.into()..)?.get(..count)
    }

    fn number(&self, key: u16) -> Option<f64> {
        self.numbers(key)?.first().copied()
    }

    fn wkt(&self) -> Option<&str> {
        self.text.split_once(WKT_MARK)?.1.split('|').next()
    }

    /// Whether the file gives the coordinates of the centres of cells, and not of their corners.
    pub fn is_by_centres(&self) -> bool {
        self.code(RASTER_TYPE) == Some(2)
    }

    /// Whether coordinates are longitudes and latitudes, if that is known.
    pub fn is_geographic(&self) -> Option<bool> {
        let by_model = self.code(MODEL_TYPE).map(|model| model == GEOGRAPHIC_MODEL);
        by_model.or_else(|| self.wkt().map(is_geographic_wkt))
    }

    pub fn epsg_code(&self) -> Option<u16> {
        self.code(if self.is_geographic() == Some(true) { GEOGRAPHIC_CRS } else { PROJECTED_CRS })
    }

    /// Whether it is the system of this EPSG code. ESRI's text has a name in place of a code.
    pub fn is(&self, code: u16) -> bool {
        let name = match code {
            4326 => "GCS_WGS_1984".into(),
            32601..=32660 => format!("WGS_1984_UTM_Zone_{}N", code - 32600),
            32701..=32760 => format!("WGS_1984_UTM_Zone_{}S", code - 32700),
            _ => String::new(),
        };
        let own_name = self.wkt().and_then(|wkt| wkt.split('"').nth(1));
        self.epsg_code() == Some(code) || !name.is_empty() && own_name == Some(&name)
    }

    pub fn crs(&self) -> Option<String> {
        let by_code = self.epsg_code().map(|code| format!("EPSG:{code}"));
        by_code.or_else(|| self.wkt().map(String::from)).or_else(|| self.proj_string())
    }

    /// The metres in the unit of a projected system, if the keys state it.
    pub fn metres(&self) -> Option<f64> {
        match self.code(LINEAR_UNIT) {
            Some(9001) => Some(1.0),
            Some(9002) => Some(FOOT),
            Some(9003) => Some(US_FOOT),
            _ => self.number(LINEAR_UNIT_SIZE),
        }
    }

    /// The degrees in the unit of a geographic system. Some old ones count in grads.
    pub fn degrees(&self) -> f64 {
        let has_grads = |wkt: &str| wkt.to_ascii_lowercase().contains("unit[\"grad");
        let is_in_grads = self.code(ANGULAR_UNIT) == Some(9105)
            || self.is(4807)
            || self.wkt().is_some_and(has_grads);
        if is_in_grads { 0.9 } else { 1.0 }
    }

    /// The semi-major axis in metres and the flattening, if the keys or their text state them.
    pub fn ellipsoid(&self) -> Option<(f64, f64)> {
        let flattening = |inverse: f64| if inverse > 0.0 { 1.0 / inverse } else { 0.0 };
        if let Some(major) = self.number(SEMI_MAJOR_AXIS) {
            let by_axes = || Some(1.0 - self.number(SEMI_MINOR_AXIS)? / major);
            return Some((
                major,
                self.number(INVERSE_FLATTENING).map(flattening).or_else(by_axes)?,
            ));
        }
        let (_, spheroid) = self.wkt()?.split_once("SPHEROID[")?;
        let mut numbers = spheroid.split('"').nth(2)?.split([',', ']']).skip(1);
        let mut number = || numbers.next()?.trim().parse::<f64>().ok();
        Some((number()?, flattening(number()?)))
    }

    /// A system that the file spells out. A wrong one would move a route, so any doubt gives
    /// `None`.
    fn proj_string(&self) -> Option<String> {
        let datum = self.datum()?;
        if self.is_geographic()? {
            return Some(format!("+proj=longlat {datum}"));
        }
        let metres = self.metres()?;
        let projection = match self.code(PROJECTION) {
            Some(code @ 16001..=16060) => format!("utm +zone={}", code - 16000),
            Some(code @ 16101..=16160) => format!("utm +zone={} +south", code - 16100),
            _ => {
                let method = self.code(METHOD)?;
                let mut text = METHODS.iter().find(|it| it.0 == method)?.1.to_owned();
                for (name, keys) in PARAMETERS {
                    let Some(value) = keys.iter().find_map(|&key| self.number(key)) else {
                        continue;
                    };
                    let unit = if matches!(name, "x_0" | "y_0") { metres } else { 1.0 };
                    write!(text, " +{name}={}", value * unit).ok()?;
                }
                text
            }
        };
        Some(format!("+proj={projection} {datum} +to_meter={metres}"))
    }

    fn datum(&self) -> Option<String> {
        if self.number(PRIME_MERIDIAN).is_some_and(|longitude| longitude != 0.0) {
            return None;
        }
        // The code of a datum is 2000 more than that of the geographic system on it.
        let code = self.code(GEOGRAPHIC_CRS).or_else(|| self.code(DATUM)?.checked_sub(2000));
        let shift = self.numbers(TO_WGS84).map(|shift| {
            format!(" +towgs84={}", shift.iter().map(f64::to_string).collect::<Vec<_>>().join(","))
        });
        Some(match (code, shift) {
            (Some(4326), _) => "+datum=WGS84".into(),
            (Some(4269), _) => "+datum=NAD83".into(),
            (Some(4267), _) => "+datum=NAD27".into(),
            // ETRS89 and GDA94.
            (Some(4258 | 4283), _) => "+ellps=GRS80 +towgs84=0,0,0".into(),
            (Some(_), None) => return None,
            (_, shift) => {
                let major = self.number(SEMI_MAJOR_AXIS)?;
                let flattening = self.number(INVERSE_FLATTENING).filter(|&it| it > 0.0);
                let minor =
                    flattening.map(|it| major - major / it).or(self.number(SEMI_MINOR_AXIS));
                format!("+a={major} +b={}{}", minor.unwrap_or(major), shift.unwrap_or_default())
            }
        })
    }
}

fn is_geographic_wkt(wkt: &str) -> bool {
    !wkt.contains("PROJC") && ["GEOGC", "GEODCRS"].iter().any(|kind| wkt.contains(kind))
}

/// The code in `EPSG:4326` or in a URN, or the one that well-known text gives for the whole system.
pub(crate) fn epsg_code_in(text: &str) -> Option<u16> {
    let (_, last) = text.rsplit_once("EPSG")?;
    // The code of a part, such as the unit, is followed by more brackets.
    let is_whole = !text.contains('[') || last.matches(']').count() == 2 && !text.contains("VERT");
    let digits = last
        .trim_end_matches(|c: char| !c.is_ascii_digit())
        .rsplit(|c: char| !c.is_ascii_digit())
        .next()?;
    digits.parse().ok().filter(|code| is_whole && (1..USER_DEFINED).contains(code))
}
