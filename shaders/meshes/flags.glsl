// The parts of `PartRecord::art` in src/layer/meshes/pipeline.rs.

const uint TEMPLATE = 0x1FFFFFu;
const uint HAS_IMAGE = 0x200000u;
const uint WRAPS_X = 0x400000u;
const uint WRAPS_Y = 0x800000u;
const uint CASTS_SHADOW = 0x1000000u;
const uint BLEND = 0x6000000u;
const uint MULTIPLIES = 0x4000000u;
const uint LIGHTENS = 0x2000000u; // Both `Add` and `Screen` have this bit.
