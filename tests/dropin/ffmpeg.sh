# shellcheck shell=bash disable=SC2154
# A prebuilt FFmpeg compiles shaders as it runs. On lavapipe it must make the same frames with either libshaderc.

VK_DRIVER_FILES=$(echo "$build"/vulkan/share/vulkan/icd.d/lvp_icd*.json)
export VK_DRIVER_FILES MESA_SHADER_CACHE_DISABLE=true
watcher=$PWD/watcher.so
cc -shared -fPIC -isystem "$build/peers/include" "$root/tests/dropin/watch_compiles.c" -ldl -o "$watcher"

# frames NAME LIBRARY FILTERS. FFmpeg's own search path comes before LD_LIBRARY_PATH, so the library is preloaded.
frames() {
    LD_PRELOAD="$watcher $2" exits 0 "$FFMPEG/bin/ffmpeg" -v error -init_hw_device vulkan -f lavfi \
        -i testsrc2=size=128x96:rate=5 -filter_complex "format=yuv420p,hwupload,$3,hwdownload,format=yuv420p" \
        -frames:v 3 -f rawvideo -y "$1"
    mv err "$1.log"
}

# The generator's number is 13 for shaderc and 0 for glslcc.
same_frames() {
    frames theirs "$FFMPEG/lib/libshaderc.so.1" "$1"
    frames ours "$build/dropin/libshaderc.so" "$1"
    has theirs.log 'compiled by 13 '
    has ours.log 'compiled by 0 '
    [ "$(wc -l <ours.log)" = "$(wc -l <theirs.log)" ]
    paste <(od -An -v -tu1 -w1 theirs) <(od -An -v -tu1 -w1 ours) | awk '
        NF != 2 || ($1 - $2) ^ 2 > 1 { wrong++ }
        !seen[$1]++ { values++ }
        END { print wrong + 0, "bytes differ, among", values, "values"; exit wrong || values < 50 }'
}

while read -r name filters; do
    check "$name" same_frames "$filters"
done <<'END'
scale scale_vulkan=w=200:h=150
gaussian_blur gblur_vulkan=sigma=2
aberration chromaber_vulkan=dist_x=4:dist_y=3
flip flip_vulkan
transpose transpose_vulkan
denoise nlmeans_vulkan=r=3:p=3:t=1
blend split[a][b];[a]hflip_vulkan[c];[b][c]blend_vulkan=all_mode=multiply
overlay split[a][b];[a]scale_vulkan=w=64:h=48[c];[b][c]overlay_vulkan=x=8:y=8
placebo_scale libplacebo=w=200:h=150:upscaler=ewa_lanczos:format=yuv420p
placebo_deband libplacebo=w=64:h=48:deband=true:contrast=1.2:format=yuv420p
placebo_tone_map setparams=color_primaries=bt2020:color_trc=smpte2084,libplacebo=color_primaries=bt709:color_trc=bt709:tonemapping=bt.2390:format=yuv420p
END
