hawser_part(commands COLD USES groups run sima PRIVATE nlohmann_json::nlohmann_json)
