#include "groups/cables/material.hpp"

#include <fmt/format.h>

namespace hawser::input::cable_material {
namespace {

// It stills the sections' ringing, and leaves slow motion alone.
constexpr double calculated_damping_ratio = 0.5;

// Of two ways to give one thing, whether the second is in force. The segment's choice stands.
bool prefers(Reader& in, const Settings& given, const Field& first, const Field& second) {
  for (const Record* record : {&given.segment, &given.cable}) {
    if (record->given(first) && record->given(second)) {
      in.abandon(record->where(second),
                 fmt::format("give {} or {}, not both", first.name, second.name));
    }
    if (record->given(first) || record->given(second)) return record->given(second);
  }
  return false;
}

// A cable's setting may be meant for only some of its segments.
void refuse_idle(Reader& in, const Settings& given, std::initializer_list<Field> idle,
                 std::string_view needed) {
  for (const Field& field : idle) {
    if (!given.segment.given(field)) continue;
    in.abandon(given.where(field), fmt::format("{} needs {}", field.name, needed));
  }
}

// For a setting that is left over when something has been switched off.
void warn_idle(Reader& in, const Settings& given, const Field& field, bool is_idle,
               std::string_view without) {
  if (!is_idle || !given.segment.given(field)) return;
  in.warning(given.where(field), fmt::format("{} has no effect without {}", field.name, without));
}

double required(Reader& in, const Settings& given, const Field& field, std::string_view why) {
  if (given.given(field)) return given[field];
  in.abandon(given.segment.where(), fmt::format("the setting '{}' is missing{}: expected {}",
                                                field.name, why, field.expectation()));
}

Vec2 pair_of(const Settings& given, const Field& field) {
  const std::vector<double> values = given.giving(field).numbers(field);
  return {values[0], values[1]};
}

void read_stretch(Reader& in, const Settings& given, cable::Material& made) {
  const bool is_calculated = prefers(in, given, ea, load);
  if (is_calculated) {
    made.ea = given[load] / required(in, given, elongation, " beside load");
  } else {
    made.ea = required(in, given, ea, ", or else load and elongation");
    refuse_idle(in, given, {elongation}, "load");
  }
  made.ea *= given[ea_scale];
  if (prefers(in, given, damping, damping_ratio)) {
    made.damping_ratio = given[damping_ratio] * given[damping_scale];
  } else if (is_calculated && !given.given(damping)) {
    made.damping_ratio = calculated_damping_ratio * given[damping_scale];
  } else {
    made.damping = given[damping] * given[damping_scale];
  }
  if (!given.given(hard_limits)) return refuse_idle(in, given, {hardening}, "hard_limits");
  made.hardening = given[hardening];
  const Vec2& limits = made.hard_limits.emplace(pair_of(given, hard_limits));
  if (limits[0] > 0 || limits[1] < 0) {
    in.abandon(given.where(hard_limits),
               "hard_limits are a strain of 0 or less, then one of 0 or more");
  }
}

// For n wires of diameter D/√n that slide freely: EI = E π D⁴/(64 n), and GJ = EI/(1 + ν).
void read_bending(Reader& in, const Settings& given, cable::Material& made) {
  double unscaled = given.if_given(ei).value_or(0);
  if (prefers(in, given, ei, modulus)) {
    const double across = required(in, given, rope_diameter, " beside modulus");
    unscaled = given[modulus] * pi * square(square(across)) / (64 * given[wires]);
  } else {
    refuse_idle(in, given, {rope_diameter, wires}, "modulus");
  }
  if (unscaled == 0) {
    refuse_idle(in, given, {ei_scale, bending_damping, gj}, "a bending stiffness");
    if (given[torsion] != 0) in.abandon(given.where(torsion), "torsion needs a bending stiffness");
  }
  made.ei = unscaled * given[ei_scale];
  if (given.given(bending_damping))
    made.bending_damping = given[bending_damping] * given[damping_scale];
  made.max_compression =
      given.if_given(max_compression).value_or(made.ei > 0 ? cable::unlimited : 0);

  const bool twists = given.given(torsion) ? given[torsion] != 0 : given.given(gj);
  if (!twists || given.given(gj)) refuse_idle(in, given, {poisson}, "torsion = yes, and no gj");
  if (!twists && !given.given(torsion)) refuse_idle(in, given, {gj_scale}, "torsion");
  if (twists)
    made.gj = given.if_given(gj).value_or(unscaled / (1 + given[poisson])) * given[gj_scale];
}

void read_surroundings(Reader& in, const Settings& given, cable::Material& made) {
  made.diameter = given[diameter];
  made.drag_diameter = given.if_given(drag_diameter).value_or(made.diameter);
  made.drag = pair_of(given, drag);
  made.added_mass = pair_of(given, added_mass);
  made.buoyancy_scale = given[buoyancy_scale];
  made.air_drag_scale = given[air_drag_scale];
  made.seabed_stiffness = given[seabed_stiffness];
  made.seabed_damping = given.if_given(seabed_damping);
  made.seabed_friction = given[seabed_friction];
  if (made.diameter == 0 && !made.added_mass.isZero(0)) {
    in.abandon(given.where(added_mass), "added_mass needs a diameter");
  }
  if (made.drag_diameter > 0) return;
  if (!made.drag.isZero(0)) in.abandon(given.where(drag), "drag needs a diameter or drag_diameter");
  refuse_idle(in, given, {seabed_stiffness, seabed_damping, seabed_friction},
              "a diameter or drag_diameter");
}

}  // namespace

cable::Material read(Reader& in, const Settings& given) {
  cable::Material made{.mass = required(in, given, mass, "")};
  read_stretch(in, given, made);
  read_bending(in, given, made);
  read_surroundings(in, given, made);
  const bool is_damped = made.damping > 0 || made.damping_ratio.value_or(0) > 0 ||
                         made.bending_damping.value_or(0) > 0;
  warn_idle(in, given, damping_scale, !is_damped, "damping");
  warn_idle(in, given, gj, made.gj == 0, "torsion");
  warn_idle(in, given, buoyancy_scale, made.diameter == 0, "a diameter");
  warn_idle(in, given, air_drag_scale, made.drag.isZero(0), "drag");
  made.collider = static_cast<cable::Material::Collider>(given.giving(collider).choice(collider));
  made.radius = given.if_given(radius).value_or(made.drag_diameter / 2);
  return made;
}

}  // namespace hawser::input::cable_material
