// A child for the tests. What it does is its first word or, with none, the first line of its input.
#include "platform/process.hpp"

#include <cstdio>
#include <iostream>
#include <list>
#include <thread>

// NOLINTNEXTLINE(bugprone-exception-escape): a lack of memory is to end it.
int main(int count, char** given) {
    diorama::platform::settle_inheritance();
    std::vector<std::string> words = diorama::platform::command_line(count, given);
    if (words.empty()) {
        std::getline(std::cin, words.emplace_back());
    }
    const std::string& job = words.front();
    if (job == "say") {
        for (const std::string& word : words) {
            std::printf("[%s]", word.c_str());
        }
        return 7;
    }
    if (job == "append") {
        std::FILE* file = std::fopen(words.at(1).c_str(), "ab");
        return file != nullptr && std::fputs("theirs", file) >= 0 ? std::fclose(file) : 1;
    }
    if (job == "copy") {
        std::cout << std::cin.rdbuf();
    }
    if (job == "spin") {
        for (volatile int turn = 0;;) {
            turn = 1 - turn;
        }
    }
    if (job == "hoard") {
        std::list<std::string> hoard;
        while (hoard.size() < 1'000) {
            hoard.emplace_back(1 << 20, 'x');
            std::this_thread::sleep_for(std::chrono::milliseconds{1});
        }
        std::puts("a gigabyte");
    }
    return 0;
}
