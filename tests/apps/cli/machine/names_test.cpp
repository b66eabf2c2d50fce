// Awkward paths, in every command and under any locale.
#include "workshop.hpp"

namespace diorama::test {
namespace {

class Names : public Workshop {
protected:
    /// Runs every command in a new folder `place`, and keeps there what they print.
    Contents work_in(const std::string& place, const std::string& environment) const {
        scratch.write("all.sh", fmt::format(R"(set -e
            in='[HD] 模型 a,b [v2]' out='[输出 50%d]' model="[一] it's.mdl"
            mkdir -p {0} && cd {0} && mkdir "$in"
            cp -r ../maps ../red.png ../m.mdl ../box.mtl "$in"
            mkdir "$in/Textures" && cp ../red.png "$in/Textures"
            cp ../m.mdl "$in/$model" && cp ../box.obj "$in/[盒] 1.obj"
            (cd "$in" && cmake -E tar cf '../[包 1]' --format=zip --mtime=2020-01-01 "$model" Textures)
            d() {{ env {1} '{2}' "$@" --strict >>printed; }}
            d info "$in/$model"
            d info "$model" --data "$in" --json
            d trace '[包 1]' --member "$model" --time 333.5 --show pose
            d trace "$in/maps/m.map" --time 100 --show entities --save "$out/[存 1]"
            d trace "$in/maps/m.map" --show entities --restore "$out/[存 1]"
            d explain m --map "$in/maps/m.map"
            for format in png mp4 wav; do
                d render "$in/$model" --size 16 --fps 2.5 -o "$out/[图] 1.$format"
            done
            for format in mdl glb; do d convert "$in/$model" -o "$out/[转] 1.$format"; done
            d check "$in" '[包 1]' || test $? = 1
            d check "$in/$model" --fix -o "$out/[修] 1.mdl" || test $? = 1
            d batch "$in" '[包 1]' --no-isolate --size 16 -o "$out"
            d build "$in/[盒] 1.obj" --scale 1.5 -o "$out/[楼] 1.wmo"
            d build "$out/[楼] 1.project.json" -o "$out/[楼] 1.wmo"
            d bake "$out/[楼] 1.wmo" --quality draft --texel-size 0.5 -o "$out/[亮] 1.wmo"
            d info "$out/[亮] 1.wmo"
            rm '[包 1]')",
                                            place, environment, program));
        const Outcome outcome = shell("LC_ALL=C.UTF-8 sh all.sh");
        EXPECT_EQ(outcome.status, 0) << environment << '\n' << outcome.err;
        return contents(place);
    }
};

TEST_F(Names, SpacesBracketsAndChineseGiveTheSameBytesInAnyLocale) {
    const std::string commas = "LOCPATH=" + scratch.path().string() + " LC_ALL=de_DE";
    shell("localedef -i de_DE -f ISO-8859-1 ./de_DE");
    ASSERT_EQ(shell("env " + commas + " printf %.1f 1").out, "1,0");

    const Contents usual = work_in("usual", "LC_ALL=C.UTF-8");
    EXPECT_TRUE(usual.contains("[输出 50%d]/[图] 1.mp4"));
    EXPECT_TRUE(usual.contains("[输出 50%d]/[亮] 1_000.wmo"));
    EXPECT_TRUE(usual.contains("[输出 50%d]/[修] 1.mdl"));
    EXPECT_THAT(usual.at("printed"), HasSubstr("[输出 50%d]/[图] 1.png"));
    EXPECT_THAT(usual.at("printed"), HasSubstr("\n[HD] 模型 a,b [v2]/[一] it's.mdl\n"))
        << "a finding";
    EXPECT_THAT(usual.at("[输出 50%d]/manifest.jsonl"), HasSubstr("[一] it's.mdl"));

    const std::map<std::string, std::string> locales{{"c", "LC_ALL=C"},
                                                     {"posix", "LC_ALL=POSIX"},
                                                     {"missing", "LC_ALL=xx_XX.UTF-8"},
                                                     {"commas", commas}};
    for (const auto& [place, environment] : locales) {
        EXPECT_THAT(differences(usual, work_in(place, environment)), testing::IsEmpty()) << place;
    }
}

TEST_F(Names, DemoGoesInSuchAFolder) {
    ASSERT_EQ(run("demo --sources-only -o '[演示] 1 [x]'", "LC_ALL=C").status, 0);
    EXPECT_EQ(run("check '[演示] 1 [x]'", "LC_ALL=C").status, 0);
}

TEST_F(Names, FolderMayBeNamedLikeACommand) {
    scratch.write("build/bare.mdl", mdl(""));
    EXPECT_THAT(run("check build").out, HasSubstr("1 file checked"));
}

} // namespace
} // namespace diorama::test
