#include "control/character.h"
#include "control/input.h"
#include "control/vehicle.h"
#include "deformables/pins.h"
#include "destruction/breakables.h"
#include "dynamics/destinations.h"
#include "dynamics/forces.h"
#include "dynamics/remodel.h"
#include "events/notices.h"
#include "fields/fields.h"
#include "fluids/inflows.h"
#include "fluids/liquid/liquid.h"
#include "fluids/smoke/smoke.h"
#include "joints/state.h"
#include "media/arrays.h"
#include "media/budget.h"
#include "particles/particles.h"
#include "ragdolls/ragdoll.h"
#include "spaces/spaces.h"
#include "state/table.h"
#include "waves/waves.h"

static const tac_kind *const kinds[TAC_KIND_COUNT] = {
    [TAC_KIND_WORLD] = &tac_world_kind,
    [TAC_KIND_GEOMETRY] = &tac_geometry_kind,
    [TAC_KIND_GEOMETRY_NAME] = &tac_geometry_name_kind,
    [TAC_KIND_MATERIAL] = &tac_material_kind,
    [TAC_KIND_CHANNEL] = &tac_channel_kind,
    [TAC_KIND_PROFILE] = &tac_profile_kind,
    [TAC_KIND_BODY] = &tac_body_kind,
    [TAC_KIND_SHAPE] = &tac_shape_kind,
    [TAC_KIND_DATUM] = &tac_datum_kind,
    [TAC_KIND_CONTACT] = &tac_contact_kind,
    [TAC_KIND_MEETING] = &tac_meeting_kind,
    [TAC_KIND_JOINT] = &tac_joint_kind,
    [TAC_KIND_JOINT_IMPULSE] = &tac_joint_impulse_kind,
    [TAC_KIND_FORCE] = &tac_force_kind,
    [TAC_KIND_INPUT] = &tac_input_kind,
    [TAC_KIND_NOTICE] = &tac_notice_kind,
    [TAC_KIND_JOINT_AXIS] = &tac_joint_axis_kind,
    [TAC_KIND_PATH_POINT] = &tac_path_point_kind,
    [TAC_KIND_SHELVED_MASS] = &tac_shelved_mass_kind,
    [TAC_KIND_DESTINATION] = &tac_destination_kind,
    [TAC_KIND_FIELD] = &tac_field_kind,
    [TAC_KIND_SPACE] = &tac_space_kind,
    [TAC_KIND_PORTAL] = &tac_portal_kind,
    [TAC_KIND_BREAKABLE] = &tac_breakable_kind,
    [TAC_KIND_CHARACTER] = &tac_character_kind,
    [TAC_KIND_WHEEL] = &tac_wheel_kind,
    [TAC_KIND_BONE] = &tac_bone_kind,
    [TAC_KIND_MEDIA_LIMITS] = &tac_media_limits_kind,
    [TAC_KIND_MEDIUM] = &tac_medium_kind,
    [TAC_KIND_ARRAY] = &tac_array_kind,
    [TAC_KIND_EMITTER] = &tac_emitter_kind,
    [TAC_KIND_SMOKE] = &tac_smoke_kind,
    [TAC_KIND_LIQUID] = &tac_liquid_kind,
    [TAC_KIND_INFLOW] = &tac_inflow_kind,
    [TAC_KIND_WAVES] = &tac_waves_kind,
    [TAC_KIND_DEFORMABLE] = &tac_deformable_kind,
    [TAC_KIND_PIN] = &tac_pin_kind,
};

const tac_kind *tac_kind_of(tac_kind_number number)
{
    return kinds[number];
}
