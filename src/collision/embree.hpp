// Embree 3 or 4: the one device, and the calls in which the two versions differ.
#pragma once

#if __has_include(<embree4/rtcore.h>)
#include <embree4/rtcore.h>
#else
#include <embree3/rtcore.h>
#endif

namespace diorama::collision {

/// It is started on first use, and left to the end of the process.
RTCDevice device();

// A query's filter runs after that of the geometry, and is handed the context's address. It works
// only in a scene that has the flag `query_filters`.

#if RTC_VERSION_MAJOR >= 4

using QueryContext = RTCRayQueryContext;
inline constexpr RTCSceneFlags query_filters = RTC_SCENE_FLAG_FILTER_FUNCTION_IN_ARGUMENTS;

template <class Arguments>
void set_query(Arguments& arguments, QueryContext& context, RTCFilterFunctionN filter) {
    rtcInitRayQueryContext(&context);
    arguments.context = &context;
    arguments.filter = filter;
    arguments.flags = RTC_RAY_QUERY_FLAG_INVOKE_ARGUMENT_FILTER;
}

inline void intersect(RTCScene scene, RTCRayHit& ray, QueryContext& context,
                      RTCFilterFunctionN filter = nullptr) {
    RTCIntersectArguments arguments;
    rtcInitIntersectArguments(&arguments);
    set_query(arguments, context, filter);
    rtcIntersect1(scene, &ray, &arguments);
}

inline void occlude(RTCScene scene, RTCRay& ray, QueryContext& context,
                    RTCFilterFunctionN filter = nullptr) {
    RTCOccludedArguments arguments;
    rtcInitOccludedArguments(&arguments);
    set_query(arguments, context, filter);
    rtcOccluded1(scene, &ray, &arguments);
}

#else

using QueryContext = RTCIntersectContext;
inline constexpr RTCSceneFlags query_filters = RTC_SCENE_FLAG_CONTEXT_FILTER_FUNCTION;

inline void intersect(RTCScene scene, RTCRayHit& ray, QueryContext& context,
                      RTCFilterFunctionN filter = nullptr) {
    rtcInitIntersectContext(&context);
    context.filter = filter;
    rtcIntersect1(scene, &context, &ray);
}

inline void occlude(RTCScene scene, RTCRay& ray, QueryContext& context,
                    RTCFilterFunctionN filter = nullptr) {
    rtcInitIntersectContext(&context);
    context.filter = filter;
    rtcOccluded1(scene, &context, &ray);
}

#endif

} // namespace diorama::collision
