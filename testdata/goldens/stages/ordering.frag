#version 450
#extension GL_ARB_fragment_shader_interlock : require
#extension GL_ARB_post_depth_coverage : require
#extension GL_EXT_demote_to_helper_invocation : require
#extension GL_EXT_terminate_invocation : require
layout(sample_interlock_unordered, post_depth_coverage) in;
void main()
{
    beginInvocationInterlockARB();
    demote;
    endInvocationInterlockARB();
    if (helperInvocationEXT())
        terminateInvocation;
}
