//! The timing table that c't published in 2003: the contest's algorithm on one thread.

/// The solutions that the contest asked for, to check a timed count by.
pub const SOLUTIONS: u64 = 409_963;

/// One row of the table.
#[derive(serde::Serialize)]
pub struct Published {
    /// Its name.
    pub processor: &'static str,
    /// Its clock.
    pub clock_mhz: f64,
    /// The time of the count.
    pub seconds: f64,
    /// The same in cycles.
    pub cycles: f64,
}

/// The row that all speeds are measured against.
pub const ATHLON: Published =
    Published { processor: "Athlon", clock_mhz: 1400.0, seconds: 141.0, cycles: 1.97e11 };

/// All rows.
pub const TABLE: [Published; 3] = [
    ATHLON,
    Published { processor: "Athlon XP 2000", clock_mhz: 1666.0, seconds: 119.0, cycles: 1.98e11 },
    Published { processor: "Pentium 4", clock_mhz: 2400.0, seconds: 113.0, cycles: 2.71e11 },
];
