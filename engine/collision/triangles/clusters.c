#include "collision/triangles/clusters.h"

#include "collision/narrow/outline.h"

/* Cosines within which normals share a patch. A round body would feel any difference as a torque. */
#define SAME_FOR_FLAT TAC_FRACTION(9995, 10000)
#define SAME_FOR_ROUND (TAC_ONE - (TAC_ONE >> 20))
#define SAME_WHEN_FULL TAC_FRACTION(95, 100)

static void thin_out(tac_cluster *cluster, const tac_encounter *encounter)
{
    tac_axes axes = tac_axes_around(cluster->normal);
    tac_outline outline;
    outline.count = cluster->count;
    for (uint32_t i = 0; i < cluster->count; i++) {
        const tac_touch_point *point = &cluster->points[i];
        outline.corners[i] =
            (tac_vec3){dot(axes.axis[0], point->on[1]), dot(axes.axis[1], point->on[1]), point->gap};
    }

    /* A hull's points are not all of one face: those that bear must not lose their places to wider ones. */
    bool uneven = encounter->b->type == TAC_HULL;
    uint32_t picked[TAC_MAX_POINTS];
    uint32_t count = tac_pick_corners(&outline, uneven ? cluster->deepest + encounter->slop : TAC_HUGE,
                                      encounter->slop, picked);
    if (uneven)
        count = tac_pick_deepest(&outline, encounter->slop, picked, count);

    tac_touch_point kept[TAC_MAX_POINTS];
    for (uint32_t i = 0; i < count; i++)
        kept[i] = cluster->points[picked[i]];
    memcpy(cluster->points, kept, count * sizeof kept[0]);
    cluster->count = count;
    cluster->mixed = false;
}

/* Lower comes first: overlaps by depth, then hits by their share of the travel, then the rest by gap. */
static tac_fixed urgency_of(tac_fixed gap, tac_fixed closing)
{
    if (gap <= 0)
        return gap;
    return closing > gap ? divide(gap, closing) : TAC_ONE + gap;
}

/* The cluster that takes the touch, emptied if it gives way to it. NULL if all matter more. */
static tac_cluster *cluster_for(tac_clusters *clusters, const tac_touch *touch, tac_fixed urgency)
{
    bool full = clusters->count == TAC_MAX_PATCHES;
    tac_fixed best = clusters->approach->encounter.b->radius > 0 ? SAME_FOR_ROUND : SAME_FOR_FLAT;
    if (full)
        best = SAME_WHEN_FULL;
    tac_cluster *found = NULL;
    tac_cluster *idlest = clusters->items;
    for (tac_cluster *cluster = clusters->items; cluster < clusters->items + clusters->count; cluster++) {
        tac_fixed alignment = dot(cluster->normal, touch->normal);
        /* A gap that is closed over a long travel means something else along another normal. */
        tac_fixed mismatch = dot(subtract(cluster->normal, touch->normal), clusters->approach->travel);
        if (alignment > best && (full || cluster->material == touch->material) &&
            magnitude(mismatch) < clusters->approach->encounter.slop / 2) {
            best = alignment;
            found = cluster;
        }
        if (cluster->urgency > idlest->urgency)
            idlest = cluster;
    }
    if (found || (full && idlest->urgency <= urgency))
        return found;

    found = full ? idlest : &clusters->items[clusters->count++];
    found->count = 0;
    found->deepest = found->urgency = TAC_HUGE;
    return found;
}

void tac_add_to_clusters(tac_clusters *clusters, const tac_touch *touch)
{
    if (touch->count == 0)
        return;
    tac_fixed deepest = deepest_gap(touch);
    tac_fixed urgency = urgency_of(deepest, -dot(touch->normal, clusters->approach->travel));
    tac_cluster *cluster = cluster_for(clusters, touch, urgency);
    if (!cluster)
        return;
    if (cluster->count + touch->count > TAC_CLUSTER_POINTS)
        thin_out(cluster, &clusters->approach->encounter);
    cluster->deepest = least(cluster->deepest, deepest);
    if (urgency < cluster->urgency) {
        cluster->urgency = urgency;
        cluster->normal = touch->normal;
        cluster->material = touch->material;
    }
    cluster->mixed = cluster->count > 0;
    memcpy(cluster->points + cluster->count, touch->points, touch->count * sizeof touch->points[0]);
    cluster->count += touch->count;
}

uint32_t tac_finish_clusters(tac_clusters *clusters, tac_touch touches[TAC_MAX_PATCHES])
{
    for (uint32_t i = 0; i < clusters->count; i++) {
        tac_cluster *cluster = &clusters->items[i];
        if (cluster->mixed)
            thin_out(cluster, &clusters->approach->encounter);
        touches[i].normal = cluster->normal;
        touches[i].material = cluster->material;
        touches[i].count = cluster->count;
        memcpy(touches[i].points, cluster->points, cluster->count * sizeof cluster->points[0]);
    }
    return clusters->count;
}
