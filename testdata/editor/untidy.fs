#version 330 core
layout(std140) uniform Fog {vec4 tint;float density;} fog;
uniform bool day,indoors;
out vec4 colour;
void main(){if(day^^indoors){colour=fog.tint*fog.density;}else{discard;}}
