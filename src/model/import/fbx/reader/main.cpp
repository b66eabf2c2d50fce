// The program that reads an FBX file from its input, and writes an Answer. It opens no file.
#include "model/import/fbx/reader/convert.hpp"

#include <assimp/IOSystem.hpp>
#include <assimp/Importer.hpp>
#include <assimp/postprocess.h>

#include <array>
#include <cstdio>

namespace diorama::importing::fbx {
namespace {

class NoFiles final : public Assimp::IOSystem {
public:
    bool Exists(const char* /*path*/) const override { return false; }
    char getOsSeparator() const override { return '/'; }
    Assimp::IOStream* Open(const char* /*path*/, const char* /*mode*/) override { return nullptr; }
    void Close(Assimp::IOStream* /*stream*/) override {}
};

bool send(std::string_view bytes) {
    return std::fwrite(bytes.data(), 1, bytes.size(), stdout) == bytes.size() &&
           std::fflush(stdout) == 0;
}

std::string whole_input() {
    std::string input;
    std::array<char, 1 << 16> piece{};
    while (std::feof(stdin) == 0 && std::ferror(stdin) == 0) {
        input.append(piece.data(), std::fread(piece.data(), 1, piece.size(), stdin));
    }
    return input;
}

Answer read(const std::string& file) {
    constexpr unsigned steps = aiProcess_ValidateDataStructure | aiProcess_Triangulate |
                               aiProcess_GenNormals | aiProcess_GenUVCoords |
                               aiProcess_TransformUVCoords;
    Assimp::Importer importer;
    importer.SetIOHandler(new NoFiles);
    Answer answer;
    if (const aiScene* scene =
            importer.ReadFileFromMemory(file.data(), file.size(), steps, "fbx")) {
        read_materials(*scene, answer);
        read_scene(*scene, answer);
    } else {
        answer.refusal = importer.GetErrorString();
        answer.refusal += answer.refusal.empty() ? "Assimp gives no reason" : "";
    }
    return answer;
}

} // namespace
} // namespace diorama::importing::fbx

int main() {
    namespace fbx = diorama::importing::fbx;
    fbx::send(fbx::greeting);
    fbx::Answer answer = fbx::read(fbx::whole_input());
    fbx::Sender sender;
    sender(answer);
    return fbx::send(sender.bytes) ? 0 : 1;
}
